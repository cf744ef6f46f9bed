package org.octgrader.train.calibration;

import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;
import org.octgrader.bundle.BiomarkerModel;
import org.octgrader.bundle.Bundle;
import org.octgrader.bundle.Evidence;
import org.octgrader.bundle.Make;
import org.octgrader.bundle.MakeCalibration;
import org.octgrader.bundle.Manifest;
import org.octgrader.bundle.StagerCheck;
import org.octgrader.errors.UnsupportedInputException;
import org.octgrader.grading.BScanGrade;
import org.octgrader.grading.Label;
import org.octgrader.inference.Precision;
import org.octgrader.inference.SelfTest;
import org.octgrader.train.biomarkers.ExampleGrader;
import org.octgrader.train.biomarkers.RefittedThresholds;
import org.octgrader.train.data.Example;
import org.octgrader.train.data.LabelledScans;
import org.octgrader.train.data.TableMake;
import org.octgrader.train.evidence.Markdown;
import org.octgrader.train.run.Settings;

/**
 * Calibrates a bundle for one make of device, with no retraining. The table's B-scans refit the thresholds, and its volumes
 * check the stager. Every other make stays as it was.
 */
public record Recalibration(Bundle bundle, Settings settings) {
    private static final int FOLDS = 5;
    private static final String SUFFIX = "-calibrated";

    /**
     * A calibrated bundle.
     *
     * @param summary what passed, what did not, and how many more patients are needed, in lines for a person to read
     */
    public record Result(Bundle bundle, List<String> summary) {}

    public Result run() {
        Manifest old = bundle.manifest();
        LabelledScans table =
                new LabelledScans(settings.labels(), old.biomarkers().labels(), FOLDS, settings.seed());
        Make make = TableMake.of(
                table, settings.devices().isEmpty() ? null : settings.devices().get(0));
        List<Example> examples = examples(table);
        List<BScanGrade> grades =
                new ExampleGrader(bundle, Precision.AUTO, settings.threads()).of(examples, Example::scan);
        RefittedThresholds thresholds =
                new RefittedThresholds(old.biomarkersFor(make).outputs(), examples, grades);
        Optional<StagerTrial> trial = StagerTrial.run(bundle, table, thresholds, settings.threads());
        if (examples.isEmpty() && trial.isEmpty()) {
            throw new UnsupportedInputException(
                    table.source(),
                    "has no labelled B-scan, and no labelled volume that the bundle can stage",
                    "Give rows with a patient and the labels "
                            + old.biomarkers().labels());
        }
        Manifest manifest = old.withCalibration(
                old.name().endsWith(SUFFIX) ? old.name() : old.name() + SUFFIX,
                new MakeCalibration(
                        make,
                        thresholds.outputs(),
                        evidence(table, make, examples),
                        trial.map(StagerTrial::check).orElseGet(() -> earlierCheck(make, thresholds))));

        List<String> staging = new ArrayList<>(trial.map(StagerTrial::summary).orElse(List.of()));
        staging.add(conclusion(manifest, make));
        Markdown top = listed("# Calibration of " + old.name() + " for " + make, thresholds.summary());
        thresholds.writeFigures(top, table.labelOrigin());
        Markdown end = listed("## The stager on " + make + " scans", staging);
        trial.ifPresent(checked -> checked.writeFigures(end));
        byte[] card = CalibrationCard.updated(oldCard(), make, top, end).getBytes(StandardCharsets.UTF_8);

        List<String> summary = new ArrayList<>(List.of(heading(table, make)));
        summary.addAll(thresholds.summary());
        summary.addAll(staging);
        Bundle calibrated = bundle.with(manifest, Map.of(Bundle.MODEL_CARD, card));
        return new Result(manifest.selfTest().isEmpty() ? SelfTest.record(calibrated) : calibrated, summary);
    }

    private List<Example> examples(LabelledScans table) {
        BiomarkerModel ensemble = bundle.manifest().biomarkers();
        List<Example> examples =
                table.bScans(ensemble.labels().stream().map(Label::name).toList(), settings.extents());
        if (Example.foldsFingerprint(examples).equals(ensemble.trainingSet())) {
            throw new UnsupportedInputException(
                    table.source(),
                    "holds the B-scans that the bundle was trained on, which would flatter every figure",
                    "Calibrate on other patients");
        }
        return examples.stream().anyMatch(Example::isInAFold) ? table.inFolds(examples) : List.of();
    }

    private String evidence(LabelledScans table, Make make, List<Example> examples) {
        if (examples.isEmpty()) {
            return bundle.manifest()
                    .calibration(make)
                    .map(MakeCalibration::evidence)
                    .orElse("no threshold was refitted for " + make);
        }
        return "calibrated for " + make + " on "
                + examples.stream().map(Example::patient).distinct().count() + " patients, against "
                + table.labelOrigin();
    }

    /** A stage rests on the thresholds too, so a pass does not outlive them. A failure stands until volumes overturn it. */
    private @Nullable StagerCheck earlierCheck(Make make, RefittedThresholds thresholds) {
        boolean unchanged = thresholds
                .outputs()
                .equals(bundle.manifest().biomarkersFor(make).outputs());
        return bundle.manifest()
                .stagerCheck(make)
                .filter(check -> unchanged || check.fails())
                .orElse(null);
    }

    private static String heading(LabelledScans table, Make make) {
        long unnamed = table.table().rows().stream()
                .filter(row -> row.patient().isEmpty())
                .count();
        return (make.equals(Make.UNKNOWN)
                        ? "Calibration for all pictures that state no make; name theirs with --vendor to keep makes apart."
                        : "Calibration for " + make + ". Pictures that state no make get it when graded with --vendor.")
                + (unnamed == 0 ? "" : " Rows left out for having no patient: " + unnamed + ".");
    }

    private static String conclusion(Manifest manifest, Make make) {
        if (manifest.stager() == null) {
            return "The bundle has no stager.";
        }
        Optional<StagerCheck> check = manifest.stagerCheck(make);
        if (manifest.vouchesFor(make)) {
            return "Stages can be confident on " + make + " scans: "
                    + (check.filter(StagerCheck::passes).isPresent()
                            ? "the stager passed its check."
                            : "the bundle was trained on them.");
        }
        String reason;
        if (!make.isSpecific()) {
            reason = "no check can vouch for scans that name neither a listed maker nor a model.";
        } else if (check.isEmpty()) {
            reason = "the table has no labelled volumes. The check needs " + Evidence.LEAST_PATIENTS
                    + " patients with each finding, in rows with no bscan and the columns MNV, MA, DRUSEN and NORMAL.";
        } else {
            reason = check.get().fails() ? "the stager failed its check." : "the check needs more patients.";
        }
        return "No stage will be confident on " + make + " scans: " + reason;
    }

    private static Markdown listed(String heading, List<String> lines) {
        return new Markdown()
                .paragraph(heading)
                .paragraph(lines.stream().map(line -> "- " + line).collect(Collectors.joining("\n")));
    }

    private String oldCard() {
        return bundle.fileNames().contains(Bundle.MODEL_CARD)
                ? new String(bundle.file(Bundle.MODEL_CARD), StandardCharsets.UTF_8)
                : "";
    }
}
