package org.octgrader.cli.studies;

import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import java.util.Collection;
import java.util.Locale;
import java.util.OptionalDouble;
import org.octgrader.eval.metrics.BinaryConfusion;
import org.octgrader.eval.metrics.Estimate;
import org.octgrader.eval.metrics.MacroMean;
import org.octgrader.eval.metrics.MultiClassConfusion;
import org.octgrader.eval.metrics.OperatingPoint;
import org.octgrader.eval.study.Metric;
import org.octgrader.eval.study.Performance;

/** Puts metrics into JSON objects. An undefined one is null. */
final class MetricJson {
    private MetricJson() {}

    static String key(Metric metric) {
        return metric.name().toLowerCase(Locale.ROOT);
    }

    static void put(ObjectNode node, String key, OptionalDouble value) {
        value.ifPresentOrElse(number -> node.put(key, number), () -> node.putNull(key));
    }

    static void put(ObjectNode node, String key, Collection<String> names) {
        names.forEach(node.putArray(key)::add);
    }

    static void put(ObjectNode node, String key, Estimate estimate) {
        put(node, key, estimate.value());
        if (estimate.low().isPresent()) {
            node.putArray(key + "_interval")
                    .add(estimate.low().orElseThrow())
                    .add(estimate.high().orElseThrow());
        } else {
            node.putNull(key + "_interval");
        }
    }

    static void put(ObjectNode node, String key, MacroMean mean) {
        ObjectNode summary = node.putObject(key);
        put(summary, "mean", mean.mean());
        put(summary, "sd", mean.standardDeviation());
        put(summary, "skipped", mean.skipped());
    }

    static void put(ObjectNode node, String key, BinaryConfusion counts) {
        node.putObject(key)
                .put("tp", counts.truePositives())
                .put("fp", counts.falsePositives())
                .put("fn", counts.falseNegatives())
                .put("tn", counts.trueNegatives());
    }

    static void put(ObjectNode node, String key, MultiClassConfusion counts) {
        ObjectNode result = node.putObject(key);
        result.put("images", counts.total());
        put(result, "accuracy", counts.accuracy());
        put(result, "balanced_accuracy", counts.balancedAccuracy());
        put(result, "kappa", counts.kappa());
        ObjectNode matrix = result.putObject("confusion");
        for (String truth : counts.classes()) {
            ObjectNode row = matrix.putObject(truth);
            counts.classes().forEach(call -> row.put(call, counts.count(truth, call)));
        }
    }

    static void put(ObjectNode node, String key, Performance performance) {
        ObjectNode result = node.putObject(key);
        result.put("images", performance.confusion().total());
        put(result, "confusion", performance.confusion());
        for (Metric metric : Metric.values()) {
            put(result, key(metric), performance.get(metric));
        }
        put(
                result,
                "youden_threshold",
                performance.roc().youden().stream()
                        .mapToDouble(OperatingPoint::threshold)
                        .findAny());
        put(result, "brier_score", performance.calibration().brierScore());
        ArrayNode bins = result.putArray("reliability");
        performance
                .calibration()
                .reliabilityCurve()
                .forEach(bin -> bins.addObject()
                        .put("images", bin.cases())
                        .put("mean_probability", bin.meanProbability())
                        .put("positive_share", bin.positiveShare()));
    }
}
