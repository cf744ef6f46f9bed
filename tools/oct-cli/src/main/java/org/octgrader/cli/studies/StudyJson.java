package org.octgrader.cli.studies;

import static org.octgrader.cli.studies.MetricJson.put;

import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.JsonNodeFactory;
import com.fasterxml.jackson.databind.node.ObjectNode;
import java.util.List;
import java.util.TreeMap;
import org.octgrader.eval.metrics.Ratings;
import org.octgrader.eval.study.Agreement;
import org.octgrader.eval.study.AucComparison;
import org.octgrader.eval.study.Evaluation;
import org.octgrader.eval.study.GraderStudy;
import org.octgrader.eval.study.GroupCounts;
import org.octgrader.eval.study.LabelAgreement;
import org.octgrader.eval.study.Majority;
import org.octgrader.eval.study.Metric;
import org.octgrader.eval.study.ModelStudy;
import org.octgrader.eval.study.StudyOptions;
import org.octgrader.eval.study.StudyWarning;
import org.octgrader.labels.LabelRow;

/** The JSON that {@code agreement} and {@code evaluate} write. */
final class StudyJson {
    private static final int FORMAT_VERSION = 1;

    private StudyJson() {}

    static ObjectNode of(Evaluation evaluation) {
        ObjectNode root = root(evaluation.options(), evaluation.patients(), evaluation.warnings());
        fill(root, evaluation);
        evaluation.staging().ifPresent(study -> StagingJson.fill(root.putObject("staging"), study));
        evaluation
                .comparisons()
                .forEach((label, comparison) ->
                        fill(root.withObjectProperty("comparison").putObject(label), comparison));
        return root;
    }

    static ObjectNode of(GraderStudy study) {
        ObjectNode root = root(study.options(), study.patients(), study.warnings());
        root.put("images", study.images()).put("unagreed_images", study.unagreedImages());
        put(root, "labels_per_image", study.labelsPerImage());
        ObjectNode across = root.putObject("across_graders");
        ObjectNode graders = root.putObject("graders");
        ObjectNode means = root.putObject("grader_means");
        for (Majority majority : Majority.values()) {
            put(across, "kappa" + suffix(majority), study.meanKappa(majority));
            for (String grader : study.graders()) {
                put(means.withObjectProperty(grader), "kappa" + suffix(majority), study.meanKappa(grader, majority));
                study.labels()
                        .forEach((label, panel) -> fill(
                                graders.withObjectProperty(grader).withObjectProperty(label),
                                suffix(majority),
                                panel.grader(grader, majority)));
            }
        }
        ObjectNode labels = root.putObject("labels");
        study.labels().forEach((label, panel) -> fill(labels.putObject(label), panel, study.graders()));
        study.model().ifPresent(model -> fill(root.putObject("model"), model, study.graders()));
        return root;
    }

    private static ObjectNode root(StudyOptions options, int patients, List<StudyWarning> warnings) {
        ObjectNode root = JsonNodeFactory.instance.objectNode().put("format_version", FORMAT_VERSION);
        root.putObject("bootstrap")
                .put("samples", options.bootstrapSamples())
                .put("seed", options.seed())
                .put("patients", patients);
        new TreeMap<>(options.thresholds()).forEach(root.putObject("thresholds")::put);
        ArrayNode list = root.putArray("warnings");
        for (StudyWarning warning : warnings) {
            ArrayNode rows = list.addObject()
                    .put("table", warning.source())
                    .put("problem", warning.problem())
                    .putArray("rows");
            for (LabelRow row : warning.rows()) {
                rows.addObject().put("row", row.line()).put("image", row.key().image());
            }
        }
        return root;
    }

    private static void fill(ObjectNode node, Evaluation evaluation) {
        node.put("images", evaluation.images());
        put(node, "not_assessed", evaluation.notAssessed());
        ObjectNode labels = node.putObject("labels");
        evaluation.labels().forEach((label, performance) -> put(labels, label, performance));
        ObjectNode means = node.putObject("across_labels");
        for (Metric metric : Metric.values()) {
            put(means, MetricJson.key(metric), evaluation.mean(metric));
        }
        ObjectNode match = node.putObject("all_labels")
                .put("images", evaluation.match().cases())
                .put("skipped_images", evaluation.match().skipped());
        put(match, "exact_match", evaluation.match().exactMatch());
        put(match, "at_most_one_wrong", evaluation.match().atMostOneWrong());
        ObjectNode groups = node.putObject("groups");
        for (GroupCounts group : evaluation.groups()) {
            ObjectNode counts = groups.putObject(group.group()).put("files", group.files());
            evaluation
                    .labels()
                    .keySet()
                    .forEach(label -> counts.putObject(label)
                            .put("assessed", group.assessed().get(label))
                            .put("present", group.present().get(label)));
        }
        evaluation.kermanyBenchmark().ifPresent(counts -> put(node, "kermany_benchmark", counts));
    }

    private static void fill(ObjectNode node, AucComparison comparison) {
        node.put("images", comparison.cases());
        put(node, "auc", comparison.first());
        put(node, "other_auc", comparison.second());
        put(node, "difference", comparison.difference());
        put(node, "delong_z", comparison.test().z());
        put(node, "delong_p", comparison.test().pValue());
    }

    private static void fill(ObjectNode node, String suffix, Agreement agreement) {
        put(node, "kappa" + suffix, agreement.kappa());
        put(node, "confusion" + suffix, agreement.confusion());
    }

    private static void fill(ObjectNode node, LabelAgreement panel, List<String> graders) {
        node.put("positives", panel.positives()).put("ties", panel.ties());
        put(node, "fleiss_kappa", panel.ratings().fleissKappa());
        put(node, "krippendorff_alpha", panel.ratings().krippendorffAlpha(Ratings.Scale.NOMINAL));
        put(node, "gwet_ac1", panel.ratings().gwetAc1());
        put(node, "across_pairs", panel.meanPairwiseKappa());
        ObjectNode pairs = node.putObject("pairwise_kappa");
        for (String first : graders) {
            ObjectNode row = pairs.putObject(first);
            graders.stream()
                    .filter(second -> !second.equals(first))
                    .forEach(
                            second -> put(row, second, panel.pair(first, second).kappa()));
        }
    }

    private static void fill(ObjectNode node, ModelStudy model, List<String> graders) {
        fill(node, model.againstFull());
        ObjectNode means = node.withObjectProperty("across_labels");
        put(means, "kappa_leave_out", model.meanKappa(Majority.LEAVE_OUT));
        put(means, "kappa_as_voter", model.meanKappaAsVoter());
        for (Majority majority : Majority.values()) {
            put(node, "above_median_grader" + suffix(majority), model.aboveMedianGrader(majority));
        }
        model.labels().forEach((label, result) -> {
            ObjectNode figures = node.withObjectProperty("labels").withObjectProperty(label);
            put(figures, "kappa_leave_out", result.kappa(Majority.LEAVE_OUT));
            fill(figures, "_as_voter", result.asVoter());
            ObjectNode without = figures.putObject("without_grader");
            graders.forEach(grader -> fill(without.putObject(grader), "", result.without(grader)));
        });
    }

    private static String suffix(Majority majority) {
        return majority == Majority.FULL ? "_majority" : "_leave_out";
    }
}
