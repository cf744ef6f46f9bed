package org.octgrader.io.report;

import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.JsonNodeFactory;
import com.fasterxml.jackson.databind.node.ObjectNode;
import java.util.List;
import java.util.Locale;
import java.util.OptionalDouble;
import java.util.Set;
import java.util.stream.Stream;
import org.octgrader.grading.BScanGrade;
import org.octgrader.grading.Call;
import org.octgrader.grading.Label;
import org.octgrader.grading.VolumeBiomarkers;
import org.octgrader.notice.Notice;
import org.octgrader.result.Grading;
import org.octgrader.result.Provenance;
import org.octgrader.staging.StageFinding;
import org.octgrader.staging.Staging;
import org.octgrader.staging.VolumeFinding;

/** A result as the report's script reads it: in words, and with numbers rounded as the page shows them. */
final class ReportData {
    private ReportData() {}

    static ObjectNode of(Grading grading) {
        Verdict verdict = new Verdict(grading);
        ObjectNode data = JsonNodeFactory.instance
                .objectNode()
                .put("stage", grading.staging().stage().name())
                .put("headline", verdict.headline());
        verdict.explanation().forEach(data.putArray("explanation")::add);
        warnings(grading, verdict).forEach(data.putArray("warnings")::add);
        findings(data.putArray("findings"), grading.staging());
        ArrayNode labels = data.putArray("labels");
        grading.biomarkers().labels().forEach(label -> label(labels.addObject(), label, grading.biomarkers()));
        ArrayNode bScans = data.putArray("bscans");
        grading.biomarkers().bScans().forEach(grade -> bScan(bScans.addObject(), grade));
        lateFindings(data, grading.staging());
        ArrayNode doubts = data.putArray("doubts");
        for (Notice doubt : grading.staging().doubts()) {
            doubt(doubts, doubt, grading);
        }
        start(data.putObject("start"), grading);
        provenance(data.putObject("provenance"), grading);
        return data;
    }

    /** Returns the warnings, and any doubt that neither they nor the verdict already give. */
    private static Stream<String> warnings(Grading grading, Verdict verdict) {
        String said = String.join(" ", verdict.explanation());
        Stream<String> doubts = grading.staging().doubts().stream()
                .filter(doubt -> doubt.bScans().isEmpty() && !said.contains(doubt.text()))
                .map(Notice::text);
        return Stream.concat(grading.warnings().stream(), doubts).distinct();
    }

    // Where no finding was assessed the verdict says why, and four rows of "not assessed" would hide what was found.
    private static void findings(ArrayNode rows, Staging staging) {
        if (staging.findings().isEmpty()) {
            return;
        }
        for (StageFinding name : StageFinding.values()) {
            ObjectNode row = rows.addObject()
                    .put("words", name.description())
                    .put("call", "not assessed: the model has not been shown to get this right");
            ArrayNode figures = row.putArray("figures");
            staging.finding(name).ifPresent(finding -> {
                row.put("call", call(finding));
                figures.add(finding.runs().mean()).add(finding.threshold());
                figures.add(finding.runs().margin()).add(finding.marginThreshold());
            });
        }
    }

    private static String call(VolumeFinding finding) {
        return (finding.call() == Call.PRESENT ? "present" : "absent")
                + (finding.isConfident() ? ", confident" : ", not confident");
    }

    private static void label(ObjectNode node, Label label, VolumeBiomarkers biomarkers) {
        node.put("name", label.name()).put("words", label.description());
        ArrayNode present = node.putArray("present");
        if (biomarkers.count(label).isEmpty()) {
            node.put("whyNot", whyNotAssessed(label, biomarkers));
            return;
        }
        biomarkers.rule(label).ifPresent(rule -> node.put("threshold", rule.threshold()));
        biomarkers.bScansWith(label).orElseThrow().forEach(present::add);
        ArrayNode probabilities = node.putArray("probabilities");
        for (BScanGrade grade : biomarkers.bScans()) {
            OptionalDouble probability = grade.finding(label).probability();
            probabilities.add(probability.isPresent() ? Double.valueOf(rounded(probability.getAsDouble())) : null);
        }
    }

    private static String whyNotAssessed(Label label, VolumeBiomarkers biomarkers) {
        if (biomarkers.rules().isEmpty()) {
            return "the result does not record why";
        }
        return biomarkers
                .rule(label)
                .map(rule -> rule.withheld().orElse("no B-scan could be graded"))
                .orElse("the model does not look for it");
    }

    private static void bScan(ObjectNode node, BScanGrade grade) {
        for (Label label : grade.present()) {
            ArrayNode extents = Frames.extents(grade.finding(label));
            if (!extents.isEmpty()) {
                node.withObjectProperty("extents").set(label.name(), extents);
            }
        }
        grade.ungradable().ifPresent(reason -> node.put("ungradable", reason.description()));
    }

    /** The strip of Leingang et al. (2023), which gives each B-scan the gravest late finding that it shows. */
    private static void lateFindings(ObjectNode data, Staging staging) {
        staging.findings().keySet().stream()
                .filter(StageFinding::isLate)
                .map(StageFinding::description)
                .forEach(data.putArray("lateAssessed")::add);
        ArrayNode strip = data.putArray("late");
        for (Set<StageFinding> shown : staging.bScanClasses()) {
            strip.add(shown.contains(StageFinding.MNV) ? "fluid" : shown.contains(StageFinding.MA) ? "atrophy" : "");
        }
    }

    private static void doubt(ArrayNode doubts, Notice doubt, Grading grading) {
        if (!doubt.bScans().isEmpty()) {
            ObjectNode node = doubts.addObject()
                    .put("text", doubt.text())
                    .put("bscan", doubt.bScans().get(0));
            Focus.on(grading, Focus.hintedAt(doubt, grading)).stream()
                    .findFirst()
                    .ifPresent(focus -> put(node, focus));
        }
    }

    private static void put(ObjectNode node, Focus focus) {
        node.put("bscan", focus.bScan()).put("label", focus.label().name());
    }

    /** The viewer opens on the B-scan that best shows what the stage rests on, or else on the central one. */
    private static void start(ObjectNode node, Grading grading) {
        node.put("bscan", grading.biomarkers().bScans().size() / 2);
        Focus.on(grading, Focus.behindTheStage(grading)).stream()
                .findFirst()
                .filter(focus -> focus.finding().isPresent())
                .ifPresent(focus -> put(node, focus));
    }

    private static void provenance(ObjectNode node, Grading grading) {
        Provenance run = grading.provenance();
        node.put("Biomarkers", run.evidence());
        if (!grading.staging().findings().isEmpty()) {
            node.put("Stage", grading.staging().evidence());
        }
        grading.biomarkers()
                .qualityIndex()
                .ifPresent(index -> node.put(
                        "Picture quality",
                        String.format(
                                Locale.ROOT,
                                "%.0f, the median quality index. Higher is better; compare it only within one make.",
                                index)));
        node.put("Model", run.bundle() + ", SHA-256 " + run.bundleDigest());
        node.put(
                "Thresholds",
                run.calibration()
                        .map(make -> "calibrated for " + make + " scans")
                        .orElse("those from training"));
        List<String> settings = List.of(
                run.precision() + " on " + run.device() + ", " + run.runtime() + ", seed " + run.seed(),
                run.fast() ? ", fast mode" : "",
                run.assumeAmd() ? "; the eye is assumed to have AMD" : "",
                run.guarded() ? "" : "; pictures were not checked for a gradable retina");
        node.put("Run", String.join("", settings));
    }

    private static double rounded(double value) {
        return Math.round(value * 1000) / 1000.0;
    }
}
