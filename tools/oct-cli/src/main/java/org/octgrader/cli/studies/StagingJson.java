package org.octgrader.cli.studies;

import static org.octgrader.cli.studies.MetricJson.put;

import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import java.util.Locale;
import org.octgrader.eval.metrics.BinaryConfusion;
import org.octgrader.eval.metrics.HeldOutThreshold;
import org.octgrader.eval.study.CoveredCalls;
import org.octgrader.eval.study.MarginStudy;
import org.octgrader.eval.study.Screening;
import org.octgrader.eval.study.StagingStudy;
import org.octgrader.staging.ScreeningPolicy;

/** The staging study's part of the JSON that {@code evaluate --volumes} writes. */
final class StagingJson {
    private StagingJson() {}

    static void fill(ObjectNode node, StagingStudy study) {
        node.put("volumes", study.volumes()).put("only_positives_graded", study.onlyPositivesGraded());
        ObjectNode late = node.putObject("late");
        study.late().forEach((rule, calls) -> fill(late.putObject(rule.name().toLowerCase(Locale.ROOT)), calls));
        ArrayNode sweep = node.putArray("percentage_sweep");
        study.percentageSweep()
                .forEach((percent, counts) -> put(sweep.addObject().put("percent", percent), "mcc", counts.mcc()));
        ObjectNode margins = node.putObject("margins");
        study.margins().forEach((finding, margin) -> fill(margins.putObject(finding.name()), margin));
        node.putNull("disease_threshold");
        study.diseaseThreshold().ifPresent(point -> fill(node.putObject("disease_threshold"), point));
        ObjectNode screening = node.putObject("screening");
        study.screening(ScreeningPolicy.PUBLISHED)
                .forEach((finding, screen) -> fill(screening.putObject(finding.name()), screen));
    }

    private static void fill(ObjectNode node, CoveredCalls calls) {
        BinaryConfusion counts = calls.confusion();
        put(node, "coverage", calls.coverage());
        put(node, "confusion", counts);
        put(node, "sensitivity", counts.sensitivity());
        put(node, "specificity", counts.specificity());
        put(node, "balanced_accuracy", counts.balancedAccuracy());
        put(node, "accuracy", counts.accuracy());
        put(node, "f1", counts.f1());
        put(node, "mcc", counts.mcc());
    }

    private static void fill(ObjectNode node, MarginStudy margins) {
        node.put("right_calls", margins.ofRightCalls().length).put("wrong_calls", margins.ofWrongCalls().length);
        put(node, "mann_whitney_p", margins.test().pValue());
        ArrayNode thresholds = node.putArray("thresholds");
        margins.byThreshold().forEach((least, calls) -> {
            ObjectNode point = thresholds.addObject().put("least_margin", least);
            put(point, "coverage", calls.coverage());
            put(point, "mcc", calls.confusion().mcc());
        });
    }

    private static void fill(ObjectNode node, HeldOutThreshold point) {
        node.put("threshold", point.fitted().threshold());
        put(node, "confusion_on_rest", point.onRest());
        put(node, "auc_on_rest", point.aucOnRest());
    }

    private static void fill(ObjectNode node, Screening screen) {
        node.put("flagged", screen.flagged())
                .put("indeterminate", screen.indeterminate())
                .put("graded", screen.graded());
        put(node, "ppv", screen.ppv());
    }
}
