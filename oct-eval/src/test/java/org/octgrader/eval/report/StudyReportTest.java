package org.octgrader.eval.report;

import static org.assertj.core.api.Assertions.assertThat;
import static org.octgrader.eval.study.Tables.table;

import java.awt.image.BufferedImage;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import javax.imageio.ImageIO;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.octgrader.eval.study.GraderStudy;
import org.octgrader.eval.study.StagedVolume;
import org.octgrader.eval.study.StagingStudy;
import org.octgrader.eval.study.StudyOptions;
import org.octgrader.staging.StageFinding;

class StudyReportTest {
    @Test
    void drawsAGraderStudyEvenWhereMetricsAreUndefined(@TempDir Path folder) throws IOException {
        GraderStudy study = GraderStudy.of(
                table(
                        "t",
                        "image,patient,class,grader,SRF,GA",
                        "1,Jane Doe,wet,<script>,1,0",
                        "1,Jane Doe,wet,b,1,0",
                        "2,Jane Doe,dry,<script>,0,0",
                        "2,Jane Doe,dry,b,0,0"),
                table("p", "image,SRF,GA", "1,0.9,0.1", "2,0.2,0.1"),
                StudyOptions.DEFAULTS);

        String page = Files.readString(StudyReport.of(study).write(folder));

        assertThat(page).contains("&lt;script&gt;", "undefined").doesNotContain("<script>", "Jane", "http:");
        assertThat(folder.resolve("figures/pairwise-SRF.svg")).content().contains("&lt;script&gt;", ">1.00<");
        assertThat(folder.resolve("figures/pairwise-GA.svg")).content().contains(">n/a<");
        BufferedImage boxes =
                ImageIO.read(folder.resolve("figures/kappa-full.png").toFile());
        assertThat(boxes.getRGB(0, 0, boxes.getWidth(), boxes.getHeight() / 2, null, 0, boxes.getWidth()))
                .as("the model's star, at a kappa of 1")
                .contains(ChartStyle.MODEL.getRGB());
    }

    @Test
    void shortenedNamesStayDistinctAndKeepWhatTellsThemApart() {
        assertThat(Names.shortened(List.of(
                        "Reading centre, grader Anna, first session",
                        "Reading centre, grader Bert, first session",
                        "Eve")))
                .satisfiesExactly(
                        name -> assertThat(name).contains("Anna").hasSizeLessThan(21),
                        name -> assertThat(name).contains("Bert"),
                        name -> assertThat(name).isEqualTo("Eve"));
        List<String> twoDifferences = Stream.of("A, session 1", "A, session 2", "B, session 1", "B, session 2")
                .map(name -> "Reading centre, grader " + name.replace(",", " of the macular clinic,"))
                .toList();
        assertThat(Names.shortened(twoDifferences)).doesNotHaveDuplicates();
    }

    @Test
    void namesTheOutlyingGraderOnlyWhereThereIsOne() {
        assertThat(reportWhereDoraErrsOn(6).toString())
                .containsPattern("Outlying, .*: Dora \\(0.400\\)\\.")
                .containsSubsequence("Grader ", "Anna", "Bert", "Eve", "Dora");
        assertThat(reportWhereDoraErrsOn(0).toString())
                .contains("No grader has")
                .doesNotContain("Outlying");
    }

    private static StudyReport reportWhereDoraErrsOn(int images) {
        List<String> rows = new ArrayList<>(List.of("image,grader,SRF"));
        for (int image = 0; image < 20; image++) {
            for (String grader : List.of("Anna", "Bert", "Dora", "Eve")) {
                int slip = grader.equals("Dora") && image < images ? 1 : 0;
                rows.add(image + "," + grader + "," + (image + slip) % 2);
            }
        }
        return StudyReport.of(GraderStudy.of(table("t", rows.toArray(String[]::new))));
    }

    @Test
    void drawsAStagingStudy() {
        List<StagedVolume> volumes = IntStream.range(0, 10)
                .mapToObj(i -> new StagedVolume(
                        "patient " + i,
                        Map.of(StageFinding.MNV, StagedVolume.Prediction.of(i / 10.0, 0.9, 0.8)),
                        Map.of(StageFinding.MNV, i > 4, StageFinding.MA, false),
                        List.of(i > 3, i > 7),
                        Optional.empty()))
                .toList();

        StudyReport report = StudyReport.of(StagingStudy.of(volumes));

        assertThat(report.toString())
                .contains("does not assess atrophy (MA), drusen, normal")
                .containsPattern("Any B-scan +1.000 +5 +1 +0 +4");
        assertThat(report.figures())
                .allMatch(figure -> figure.svg().contains("viewBox"))
                .extracting(Figure::name)
                .contains("roc-MNV", "confusion-MNV", "percentage-sweep", "margins", "margin-threshold-MNV");
    }
}
