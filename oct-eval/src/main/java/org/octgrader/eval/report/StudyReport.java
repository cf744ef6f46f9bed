package org.octgrader.eval.report;

import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.TreeMap;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.octgrader.eval.study.AucComparison;
import org.octgrader.eval.study.Evaluation;
import org.octgrader.eval.study.GraderStudy;
import org.octgrader.eval.study.StagingStudy;
import org.octgrader.eval.study.StudyWarning;

/** Every table and figure of a study. It prints its main tables, and names no image or patient. Thread-safe. */
public final class StudyReport {
    private final Contents contents;

    private StudyReport(Contents contents) {
        this.contents = contents;
    }

    /** Reports on graders, and on the model among them where there is one. */
    public static StudyReport of(GraderStudy study) {
        return new StudyReport(GraderContents.of(study));
    }

    /** Reports on a model against reference grades: as a staging study, where the evaluation has one. */
    public static StudyReport of(Evaluation evaluation) {
        Contents contents = evaluation.staging().map(StagingContents::of).orElseGet(() -> ofLabels(evaluation));
        evaluation.warnings().stream().map(StudyWarning::summary).forEach(contents.warnings::add);
        if (evaluation.staging().isPresent() && !evaluation.groups().isEmpty()) {
            ModelContents.addGroups(contents, evaluation);
        }
        if (!evaluation.comparisons().isEmpty()) {
            contents.tables.add(comparison(evaluation.comparisons()));
        }
        return new StudyReport(contents);
    }

    /** Reports on the staging of volumes. */
    public static StudyReport of(StagingStudy study) {
        return new StudyReport(StagingContents.of(study));
    }

    /** Returns the main tables, then the detailed ones. */
    public List<Table> tables() {
        return Stream.concat(contents.tables.stream(), contents.details.stream())
                .toList();
    }

    /** Returns the figures, in the page's order. */
    public List<Figure> figures() {
        return contents.galleries.stream()
                .flatMap(gallery -> gallery.figures().stream())
                .toList();
    }

    /** Returns the whole report as one page that needs no other file and no network. */
    public String html() {
        return new ReportPage(contents, Figure::svg, false).render();
    }

    /**
     * Writes {@code study.html}, and each figure as SVG and PNG under {@code figures}, replacing files of those names.
     *
     * @return the page
     */
    public Path write(Path folder) throws IOException {
        Files.createDirectories(folder.resolve("figures"));
        for (Map.Entry<String, byte[]> file : files().entrySet()) {
            Files.write(folder.resolve(file.getKey()), file.getValue());
        }
        return folder.resolve("study.html");
    }

    /** Returns the content of each file that {@link #write} writes, by its path within the folder. */
    public Map<String, byte[]> files() {
        @SuppressWarnings("ArrayRecordComponent") // Never compared or printed.
        record Drawn(String svg, byte[] png) {}
        Map<Figure, Drawn> drawn = figures().parallelStream()
                .collect(Collectors.toMap(figure -> figure, figure -> new Drawn(figure.svg(), figure.png())));
        Map<String, byte[]> files = new TreeMap<>();
        drawn.forEach((figure, picture) -> {
            files.put("figures/" + figure.name() + ".svg", picture.svg().getBytes(StandardCharsets.UTF_8));
            files.put("figures/" + figure.name() + ".png", picture.png());
        });
        String page = new ReportPage(
                        contents,
                        figure -> Objects.requireNonNull(drawn.get(figure)).svg(),
                        true)
                .render();
        files.put("study.html", page.getBytes(StandardCharsets.UTF_8));
        return files;
    }

    @Override
    public String toString() {
        String head = Stream.concat(
                        contents.summary.stream(), contents.warnings.stream().map(line -> "Note: " + line))
                .collect(Collectors.joining("\n", contents.title + "\n", "\n"));
        return contents.tables.stream().map(table -> "\n" + table).collect(Collectors.joining("", head, ""));
    }

    private static Contents ofLabels(Evaluation evaluation) {
        Contents contents = new Contents("Model evaluation");
        contents.summary.add(evaluation.images() + " images have both grades and predictions.");
        contents.describeIntervals(evaluation.options(), evaluation.patients());
        ModelContents.add(contents, evaluation, "The star marks the calls that the model made.", (label, chart) -> {});
        return contents;
    }

    private static Table comparison(Map<String, AucComparison> labels) {
        return new TableBuilder<>("This model's AUC against the other's", labels.entrySet())
                .column("Label", Map.Entry::getKey)
                .column("Cases", row -> row.getValue().cases())
                .column("This", row -> row.getValue().first())
                .column("Other", row -> row.getValue().second())
                .column("Difference", row -> row.getValue().difference())
                .column("DeLong's z", row -> row.getValue().test().z())
                .column("p", row -> StagingContents.pValue(row.getValue().test().pValue()))
                .note(
                        "On the cases that both models graded. Each p is two-sided, and not corrected for the number of labels.")
                .build();
    }
}
