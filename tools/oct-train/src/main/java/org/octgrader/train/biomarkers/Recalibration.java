package org.octgrader.train.biomarkers;

import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.octgrader.bundle.BiomarkerModel;
import org.octgrader.bundle.Bundle;
import org.octgrader.bundle.Evidence;
import org.octgrader.bundle.Manifest;
import org.octgrader.grading.Label;
import org.octgrader.inference.Precision;
import org.octgrader.inference.SelfTest;
import org.octgrader.train.data.Example;
import org.octgrader.train.data.LabelledScans;
import org.octgrader.train.evidence.Markdown;
import org.octgrader.train.run.Settings;

/**
 * Refits a bundle's biomarker thresholds and evidence on a user's own labels, with no retraining. An output with too few
 * positive patients there keeps what it had, since a small set can show neither that it works nor that it fails.
 */
public record Recalibration(Bundle bundle, Settings settings) {
    private static final int FOLDS = 5;

    /** Enough to fit a threshold, and to see an output fail. */
    private static final int LEAST_PATIENTS = 10;

    public Bundle run() {
        LabelledScans table = new LabelledScans(settings.labels(), FOLDS, settings.seed());
        Manifest old = bundle.manifest();
        List<Label> biomarkers = old.biomarkers().labels();
        List<Example> examples =
                table.inFolds(table.bScans(biomarkers.stream().map(Label::name).toList(), settings.extents()));
        BiomarkerEvidence evidence = new BiomarkerEvidence(
                biomarkers,
                examples,
                new ExampleGrader(bundle, Precision.AUTO, settings.threads()).of(examples, Example::scan));

        Markdown card = new Markdown().paragraph("# Calibration of " + old.name());
        card.table("Output", "Threshold before", "Threshold now", "Assessed", "Evidence");
        List<BiomarkerModel.Output> outputs = new ArrayList<>();
        for (int i = 0; i < biomarkers.size(); i++) {
            BiomarkerModel.Output before = old.biomarkers().outputs().get(i);
            BiomarkerModel.Output now = merged(before, evidence.outputs().get(i));
            outputs.add(now);
            card.row(
                    now.label(),
                    before.threshold(),
                    now.threshold(),
                    now.isAssessed() ? "yes" : "**no**",
                    Objects.equals(now.evidence(), before.evidence()) ? "from training" : "from this set");
        }
        card.paragraph("## On the calibration set alone");
        new BiomarkerCard(card, evidence)
                .figures(
                        "These figures are the ensemble's, and hold only if it was not trained on these patients.",
                        table.labelOrigin());
        if (bundle.fileNames().contains(Bundle.MODEL_CARD)) {
            card.paragraph(new String(bundle.file(Bundle.MODEL_CARD), StandardCharsets.UTF_8));
        }
        BiomarkerModel model = old.biomarkers()
                .withOutputs(outputs, old.biomarkers().evidence() + "; calibrated on " + table.labelOrigin());
        // The devices stay as they were: B-scan labels say nothing of the stager, whose confidence they govern.
        Manifest manifest =
                new Manifest(old.name() + "-calibrated", old.terms(), old.devices(), model, old.stager(), Map.of());
        return SelfTest.record(
                bundle.with(manifest, Map.of(Bundle.MODEL_CARD, card.toString().getBytes(StandardCharsets.UTF_8))));
    }

    private static BiomarkerModel.Output merged(BiomarkerModel.Output before, BiomarkerEvidence.Output measured) {
        BiomarkerModel.Output refitted = measured.forManifest(before.spread());
        Double kappa = measured.evidence().kappa();
        if (measured.evidence().positivePatients() < LEAST_PATIENTS || kappa == null) {
            return before;
        }
        // Good agreement on fewer patients than the gate asks must not close a gate that training had opened.
        boolean onlyTooFew = !refitted.isAssessed() && kappa >= Evidence.LEAST_KAPPA;
        return onlyTooFew
                ? new BiomarkerModel.Output(
                        before.label(), refitted.threshold(), null, before.evidence(), before.spread())
                : refitted;
    }
}
