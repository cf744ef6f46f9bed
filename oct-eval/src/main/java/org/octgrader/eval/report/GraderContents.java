package org.octgrader.eval.report;

import java.util.List;
import java.util.OptionalDouble;
import org.octgrader.eval.metrics.Ratings;
import org.octgrader.eval.study.GraderStudy;
import org.octgrader.eval.study.Majority;
import org.octgrader.eval.study.ModelStudy;
import org.octgrader.eval.study.StudyWarning;

/** The tables and figures of a grader study. */
final class GraderContents {
    private static final int MOST_IN_LEGEND = 16;

    private record Cell(String grader, String label) {}

    private final GraderStudy study;
    private final List<String> ranked;
    private final Contents contents = new Contents("Grader study");

    private GraderContents(GraderStudy study) {
        this.study = study;
        ranked = new GraderRanking(study).graders();
    }

    static Contents of(GraderStudy study) {
        GraderContents parts = new GraderContents(study);
        parts.addGraders();
        study.model().ifPresent(parts::addModel);
        parts.addDetail();
        return parts.contents;
    }

    private void addGraders() {
        contents.summary.add(study.graders().size() + " graders, " + study.images() + " images, "
                + study.labelsPerImage() + " labels an image by majority.");
        new GraderRanking(study).outliers().ifPresent(contents.summary::add);
        contents.describeIntervals(study.options(), study.patients());
        study.warnings().stream().map(StudyWarning::summary).forEach(contents.warnings::add);
        contents.tables.add(new TableBuilder<>("Each grader's mean kappa across labels", ranked)
                .column("Grader", grader -> grader)
                .column("Leave-out majority", grader -> study.meanKappa(grader, Majority.LEAVE_OUT))
                .column("Full majority", grader -> study.meanKappa(grader, Majority.FULL))
                .column("Rank", grader -> ranked.indexOf(grader) + 1)
                .note("Ranked by the kappa against the leave-out majority, highest first.")
                .note("Across graders: leave-out " + study.meanKappa(Majority.LEAVE_OUT) + "; full "
                        + study.meanKappa(Majority.FULL) + ".")
                .note("The full majority includes the grader's own vote, which flatters them.")
                .build());
        contents.tables.add(new TableBuilder<>(
                        "Agreement on each label", study.labels().entrySet())
                .rankedBy(
                        "mean pairwise kappa",
                        row -> row.getValue().meanPairwiseKappa().mean())
                .labels("Label", row -> row.getKey())
                .column("Positives", row -> row.getValue().positives())
                .column("Ties", row -> row.getValue().ties())
                .column(
                        "Mean pairwise kappa",
                        row -> row.getValue().meanPairwiseKappa().mean())
                .column(
                        "Undefined pairs",
                        row -> row.getValue().meanPairwiseKappa().skipped().size())
                .column("Fleiss' kappa", row -> row.getValue().ratings().fleissKappa())
                .column(
                        "Krippendorff's alpha",
                        row -> row.getValue().ratings().krippendorffAlpha(Ratings.Scale.NOMINAL))
                .column("Gwet's AC1", row -> row.getValue().ratings().gwetAc1())
                .build());
        contents.gallery(
                "Kappa against the majority",
                "Boxes span the graders' quartiles, and whiskers their range. An undefined kappa is not drawn.",
                List.of(
                        boxes("kappa-leave-out", "Against the other graders' majority", Majority.LEAVE_OUT),
                        boxes("kappa-full", "Against the full majority", Majority.FULL)));
        contents.gallery(
                "Kappa between graders",
                "On the images that both graded. Graders are in the order of their rank. Grey is undefined.",
                ModelContents.each(
                        "pairwise",
                        study.labels(),
                        (label, panel) -> HeatMaps.kappas(
                                Names.inWords(label),
                                ranked,
                                (first, second) -> panel.pair(first, second).kappa())));
    }

    private Figure boxes(String name, String title, Majority majority) {
        return new Figure(
                name,
                title,
                Figure.WIDE,
                () -> CategoryCharts.boxes(
                        title,
                        "Cohen's kappa",
                        study.labels().keySet(),
                        List.of("Graders"),
                        (series, label) -> study.label(label).kappas(majority),
                        label -> study.model()
                                .map(model -> model.labels().get(label))
                                .map(model -> model.kappa(majority))
                                .orElse(OptionalDouble.empty())));
    }

    private void addModel(ModelStudy model) {
        contents.tables.add(new TableBuilder<>(
                        "The model's kappa among the graders", model.labels().keySet())
                .rankedBy("the leave-out kappa", label -> model.label(label).kappa(Majority.LEAVE_OUT))
                .labels("Label", label -> label)
                .column("Leave-out", label -> model.label(label).kappa(Majority.LEAVE_OUT))
                .column("Median grader, leave-out", label -> study.label(label).medianKappa(Majority.LEAVE_OUT))
                .column("Full", label -> model.label(label).kappa(Majority.FULL))
                .column("Median grader, full", label -> study.label(label).medianKappa(Majority.FULL))
                .column("As a voter", label -> model.label(label).asVoter().kappa())
                .note("Across labels: leave-out " + model.meanKappa(Majority.LEAVE_OUT) + "; full "
                        + model.meanKappa(Majority.FULL) + "; as a voter " + model.meanKappaAsVoter() + ".")
                .note("Above the median grader on "
                        + model.aboveMedianGrader(Majority.LEAVE_OUT).size()
                        + " labels by leave-out, and "
                        + model.aboveMedianGrader(Majority.FULL).size()
                        + " by the full majority.")
                .note("As a voter the model is part of its own reference, which flatters it.")
                .build());
        ModelContents.add(
                contents,
                model.againstFull(),
                "Black: the model against the full majority. Each colour: the majority without one grader, with the"
                        + " model's curve and that grader's star against it.",
                (label, chart) -> markGraders(model, label, chart));
    }

    private void markGraders(ModelStudy model, String label, LineChart chart) {
        List<String> graders = ranked;
        List<String> legend = Names.shortened(graders);
        for (int i = 0; i < graders.size(); i++) {
            String grader = graders.get(i);
            chart.curve("", ChartStyle.colour(i), 0.8f, model.label(label).rocWithout(grader))
                    .star(
                            graders.size() > MOST_IN_LEGEND ? "" : legend.get(i),
                            ChartStyle.colour(i),
                            study.label(label)
                                    .grader(grader, Majority.LEAVE_OUT)
                                    .confusion());
        }
    }

    private void addDetail() {
        List<Cell> cells = ranked.stream()
                .flatMap(grader -> study.labels().keySet().stream().map(label -> new Cell(grader, label)))
                .toList();
        contents.details.add(new TableBuilder<>("Each grader on each label", cells)
                .column("Grader", Cell::grader)
                .labels("Label", Cell::label)
                .column(
                        "Leave-out majority",
                        cell -> study.label(cell.label()).grader(cell.grader(), Majority.LEAVE_OUT))
                .column("Full majority", cell -> study.label(cell.label()).grader(cell.grader(), Majority.FULL))
                .build());
    }
}
