package org.octgrader.eval.report;

import static org.octgrader.eval.report.TableBuilder.text;

import java.awt.Color;
import java.util.List;
import java.util.Map;
import java.util.OptionalDouble;
import java.util.function.BiConsumer;
import java.util.function.BiFunction;
import java.util.function.Function;
import java.util.stream.Collectors;
import org.jfree.chart.JFreeChart;
import org.octgrader.eval.metrics.Calibration;
import org.octgrader.eval.metrics.MacroMean;
import org.octgrader.eval.metrics.OperatingPoint;
import org.octgrader.eval.study.Evaluation;
import org.octgrader.eval.study.GroupCounts;
import org.octgrader.eval.study.Metric;
import org.octgrader.eval.study.Performance;

/** The tables and figures of a model against a reference, which every kind of study has. */
final class ModelContents {
    private static final List<Metric> LEADING =
            List.of(Metric.KAPPA, Metric.SENSITIVITY, Metric.SPECIFICITY, Metric.AUC);
    private static final List<Metric> FURTHER = List.of(
            Metric.PPV,
            Metric.NPV,
            Metric.ACCURACY,
            Metric.BALANCED_ACCURACY,
            Metric.F1,
            Metric.MCC,
            Metric.AVERAGE_PRECISION);
    private static final int MOST_GROUPS_DRAWN = 16;

    private ModelContents() {}

    /** Adds an evaluation; {@code marks} draws on each label's ROC chart. */
    static void add(Contents contents, Evaluation evaluation, String rocCaption, BiConsumer<String, LineChart> marks) {
        contents.summary.add("Model, on "
                + (evaluation.labels().size() == 1
                        ? "one label: "
                        : evaluation.labels().size() + " labels at once: ") + evaluation.match() + ".");
        if (!evaluation.notAssessed().isEmpty()) {
            contents.summary.add("Not assessed by the model: "
                    + evaluation.notAssessed().stream().map(Names::inWords).collect(Collectors.joining(", ")) + ".");
        }
        add(contents, evaluation.labels(), evaluation::mean, rocCaption, marks);
        if (!evaluation.groups().isEmpty()) {
            addGroups(contents, evaluation);
        }
    }

    static <K> void add(
            Contents contents,
            Map<K, Performance> labels,
            Function<Metric, MacroMean> mean,
            String rocCaption,
            BiConsumer<String, LineChart> marks) {
        contents.tables.add(metrics("Model against the reference", labels, LEADING, mean, true));
        contents.details.add(metrics("Further metrics of the model", labels, FURTHER, mean, false));
        contents.details.add(new TableBuilder<>("The model's probabilities", labels.entrySet())
                .rankedBy("AUC", row -> row.getValue().roc().auc())
                .labels("Label", Map.Entry::getKey)
                .column("Brier score", row -> row.getValue().calibration().brierScore())
                .column("TPR at FPR 0", row -> row.getValue().roc().truePositiveRateAt(0))
                .column("TPR at FPR 0.05", row -> row.getValue().roc().truePositiveRateAt(0.05))
                .column(
                        "Youden threshold",
                        row -> row.getValue().roc().youden().stream()
                                .mapToDouble(OperatingPoint::threshold)
                                .findAny())
                .note("These thresholds were chosen on the same images, so score them on others.")
                .build());
        contents.gallery("ROC curves", rocCaption, each("roc", labels, (label, result) -> {
            LineChart chart = LineChart.roc();
            marks.accept(label, chart);
            return chart.curve("Model, AUC " + text(result.roc().auc()), Color.BLACK, 2, result.roc())
                    .star("Model's calls", Color.BLACK, result.confusion())
                    .titled(Names.inWords(label));
        }));
        contents.gallery(
                "Confusion matrices",
                "Counts, shaded by their share of the row.",
                each(
                        "confusion",
                        labels,
                        (label, result) -> HeatMaps.confusion(Names.inWords(label), result.confusion())));
        contents.gallery(
                "Calibration",
                "Ten bins of probability. A calibrated model lies on the diagonal; bins with few cases scatter.",
                each("reliability", labels, (label, result) -> reliability(label, result.calibration())));
    }

    /** Returns a small figure for each label. */
    static <K, V> List<Figure> each(String kind, Map<K, V> labels, BiFunction<String, V, JFreeChart> chart) {
        return labels.entrySet().stream()
                .map(entry -> new Figure(
                        kind + "-" + entry.getKey(),
                        Names.inWords(entry.getKey()),
                        Figure.NARROW,
                        () -> chart.apply(entry.getKey().toString(), entry.getValue())))
                .toList();
    }

    private static <K> Table metrics(
            String title,
            Map<K, Performance> labels,
            List<Metric> metrics,
            Function<Metric, MacroMean> mean,
            boolean withCounts) {
        var table = new TableBuilder<>(title, labels.entrySet())
                .rankedBy("kappa", row -> row.getValue().get(Metric.KAPPA).value())
                .labels("Label", Map.Entry::getKey);
        if (withCounts) {
            table.counts(row -> row.getValue().confusion());
        }
        for (Metric metric : metrics) {
            table.column(metric.title(), row -> row.getValue().get(metric))
                    .note(metric.title() + ", mean across labels: " + mean.apply(metric) + ".");
        }
        return table.build();
    }

    private static JFreeChart reliability(String label, Calibration calibration) {
        return new LineChart("Mean probability", 1, "Share positive")
                .diagonal()
                .line(
                        "Brier score " + text(calibration.brierScore()),
                        ChartStyle.colour(0),
                        calibration.reliabilityCurve(),
                        Calibration.Bin::meanProbability,
                        bin -> OptionalDouble.of(bin.positiveShare()))
                .titled(Names.inWords(label));
    }

    static void addGroups(Contents contents, Evaluation evaluation) {
        String title = "The model's calls by " + evaluation.options().groupColumn();
        var table = new TableBuilder<>(title, evaluation.groups())
                .column("Group", GroupCounts::group)
                .column("Files", GroupCounts::files)
                .note("Called present / assessed.")
                .note(evaluation.labels().keySet().stream()
                        .map(Names::inWords)
                        .collect(Collectors.joining(", ", "Labels: ", ".")));
        for (String label : evaluation.labels().keySet()) {
            table.column(
                    label,
                    group -> group.present().get(label) + "/" + group.assessed().get(label));
        }
        contents.details.add(table.build());
        if (evaluation.groups().size() <= MOST_GROUPS_DRAWN) {
            contents.gallery(
                    "Biomarkers by group",
                    "The share of each group's images in which the model found the label.",
                    List.of(new Figure(
                            "groups",
                            Figure.WIDE,
                            () -> CategoryCharts.bars(
                                    title,
                                    "Share called present",
                                    evaluation.labels().keySet(),
                                    evaluation.groups().stream()
                                            .map(group -> Map.<String, Function<String, OptionalDouble>>entry(
                                                    group.group(), group::share))
                                            .toList()))));
        }
    }
}
