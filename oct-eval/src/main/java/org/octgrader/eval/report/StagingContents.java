package org.octgrader.eval.report;

import static org.octgrader.eval.report.TableBuilder.text;

import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.OptionalDouble;
import java.util.stream.Collectors;
import org.jfree.chart.JFreeChart;
import org.octgrader.eval.metrics.BinaryConfusion;
import org.octgrader.eval.metrics.HeldOutThreshold;
import org.octgrader.eval.study.MarginStudy;
import org.octgrader.eval.study.StagingStudy;
import org.octgrader.staging.ScreeningPolicy;

/** The tables and figures of a staging study. */
final class StagingContents {
    private static final double LEAST_COVERAGE = 0.5;
    private static final String RIGHT = "Right calls";

    private StagingContents() {}

    static Contents of(StagingStudy study) {
        Contents contents = new Contents("Staging study");
        contents.summary.add(study.volumes() + " volumes of " + study.patients() + " patients.");
        contents.describeIntervals(study.options(), study.patients());
        if (!study.notAssessed().isEmpty()) {
            contents.warnings.add("the model does not assess "
                    + study.notAssessed().stream().map(Names::inWords).collect(Collectors.joining(", "))
                    + "; a late finding among these still makes a volume late in the reference");
        }
        if (study.onlyPositivesGraded()) {
            contents.warnings.add("only volumes that the model called late were graded, so only PPV can be measured");
        } else {
            ModelContents.add(
                    contents, study.findings(), study::mean, "Each finding against the rest.", (label, chart) -> {});
            addLate(contents, study);
            addMargins(contents, study);
            study.diseaseThreshold().map(StagingContents::describe).ifPresent(contents.summary::add);
        }
        contents.tables.add(new TableBuilder<>(
                        "Screening", study.screening(ScreeningPolicy.PUBLISHED).entrySet())
                .labels("Finding", Map.Entry::getKey)
                .column(
                        "Least margin",
                        row -> ScreeningPolicy.PUBLISHED.leastMargins().getOrDefault(row.getKey(), 0.0))
                .column("Flagged", row -> row.getValue().flagged())
                .column("Indeterminate", row -> row.getValue().indeterminate())
                .column("Graded", row -> row.getValue().graded())
                .column("PPV", row -> row.getValue().ppv())
                .build());
        return contents;
    }

    private static String describe(HeldOutThreshold point) {
        return "Disease against normal: a threshold of "
                + text(OptionalDouble.of(point.fitted().threshold()))
                + ", chosen on " + point.fitted().confusion().total() + " volumes, has balanced accuracy "
                + text(point.onRest().balancedAccuracy()) + " on the other "
                + point.onRest().total() + ". AUC "
                + text(point.aucOnRest()) + " on those, " + text(point.aucOnAll()) + " on all.";
    }

    private static void addLate(Contents contents, StagingStudy study) {
        contents.tables.add(new TableBuilder<>(
                        "Late against non-late", study.late().entrySet())
                .rankedBy("MCC", row -> row.getValue().confusion().mcc())
                .column("Rule", row -> row.getKey().title())
                .column("Coverage", row -> row.getValue().coverage())
                .counts(row -> row.getValue().confusion())
                .column("Sensitivity", row -> row.getValue().confusion().sensitivity())
                .column("Specificity", row -> row.getValue().confusion().specificity())
                .column("Balanced accuracy", row -> row.getValue().confusion().balancedAccuracy())
                .column("Accuracy", row -> row.getValue().confusion().accuracy())
                .column("F1", row -> row.getValue().confusion().f1())
                .column("MCC", row -> row.getValue().confusion().mcc())
                .build());
        Map<Integer, BinaryConfusion> sweep = study.percentageSweep();
        if (!sweep.isEmpty()) {
            contents.gallery(
                    "Percentage of B-scans",
                    "A volume is called late when at least this percentage of its B-scans, and at least one, is.",
                    List.of(new Figure(
                            "percentage-sweep",
                            Figure.WIDE,
                            () -> new LineChart("B-scans called late, %", 100, "MCC")
                                    .line(
                                            "MCC",
                                            ChartStyle.colour(0),
                                            sweep.entrySet(),
                                            Map.Entry::getKey,
                                            row -> row.getValue().mcc())
                                    .titled("Late against non-late"))));
        }
    }

    private static void addMargins(Contents contents, StagingStudy study) {
        contents.tables.add(new TableBuilder<>(
                        "Margins of confidence", study.margins().entrySet())
                .labels("Finding", Map.Entry::getKey)
                .column(RIGHT, row -> row.getValue().ofRightCalls().length)
                .column("Wrong calls", row -> row.getValue().ofWrongCalls().length)
                .column("Mann-Whitney p", row -> pValue(row.getValue()))
                .column("Best threshold", row -> row.getValue().bestThreshold(LEAST_COVERAGE))
                .column("Its coverage", row -> coverageAtBest(row.getValue()))
                .note("The best threshold has the highest MCC of those that keep half the volumes. Score it on others.")
                .build());
        Map<String, MarginStudy> columns = new LinkedHashMap<>();
        study.margins()
                .forEach((finding, margins) -> columns.put(Names.inWords(finding) + ", p " + pValue(margins), margins));
        contents.gallery(
                "Margins of right and wrong calls",
                "Boxes span the quartiles, and whiskers the range.",
                List.of(new Figure(
                        "margins",
                        Figure.WIDE,
                        () -> CategoryCharts.boxes(
                                "Margin of confidence",
                                "Margin",
                                columns.keySet(),
                                List.of(RIGHT, "Wrong calls"),
                                (series, column) -> {
                                    MarginStudy margins = Objects.requireNonNull(columns.get(column));
                                    return series.equals(RIGHT) ? margins.ofRightCalls() : margins.ofWrongCalls();
                                },
                                column -> OptionalDouble.empty()))));
        contents.gallery(
                "Margin thresholds",
                "MCC on the volumes whose margin reaches the threshold, and the share of volumes that those are.",
                ModelContents.each("margin-threshold", study.margins(), StagingContents::thresholds));
    }

    private static OptionalDouble coverageAtBest(MarginStudy margins) {
        return margins.bestThreshold(LEAST_COVERAGE).stream()
                .flatMap(best -> Objects.requireNonNull(margins.byThreshold().get(best)).coverage().stream())
                .findAny();
    }

    private static JFreeChart thresholds(String finding, MarginStudy margins) {
        var points = margins.byThreshold().entrySet();
        return new LineChart("Least margin", 1, "MCC or coverage")
                .line(
                        "MCC",
                        ChartStyle.colour(0),
                        points,
                        Map.Entry::getKey,
                        row -> row.getValue().confusion().mcc())
                .line(
                        "Coverage",
                        ChartStyle.colour(1),
                        points,
                        Map.Entry::getKey,
                        row -> row.getValue().coverage())
                .titled(Names.inWords(finding));
    }

    private static String pValue(MarginStudy margins) {
        return pValue(margins.test().pValue());
    }

    static String pValue(OptionalDouble p) {
        if (p.isEmpty()) {
            return text(p);
        }
        return p.getAsDouble() < 0.0001 ? "< 0.0001" : String.format(Locale.ROOT, "%.4f", p.getAsDouble());
    }
}
