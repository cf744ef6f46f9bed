package org.octgrader.eval.study;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.octgrader.eval.study.Tables.table;

import java.util.ArrayList;
import java.util.List;
import java.util.OptionalDouble;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;
import org.octgrader.errors.InputException;
import org.octgrader.eval.metrics.BinaryConfusion;
import org.octgrader.eval.metrics.Ratings;
import org.octgrader.labels.LabelTable;

/** The figures themselves are checked against scikit-learn with the agreement command. */
class GraderStudyTest {
    @Test
    void aTieIsPresentAndAnImageWithOneGraderIsLeftOut() {
        GraderStudy study =
                GraderStudy.of(table("t", "image,grader,SRF", "1,a,1", "1,b,0", "2,A.,0", "2,b,0", "3,a,1"));

        assertThat(study.graders()).containsExactly("a", "b");
        assertThat(study.images()).isEqualTo(2);
        assertThat(study.warnings().get(0).toString()).contains("unmatched", "row 6");
        assertThat(study.label("SRF").ties()).isEqualTo(1);
        assertThat(study.label("SRF").grader("a", Majority.FULL).confusion())
                .isEqualTo(new BinaryConfusion(1, 0, 0, 1));
        assertThat(study.label("SRF").grader("a", Majority.LEAVE_OUT).confusion())
                .isEqualTo(new BinaryConfusion(0, 1, 0, 1));
    }

    @ParameterizedTest
    @ValueSource(strings = {"", ",b,", ",b,0.5"})
    void imagesWithOneGradeChangeNoFigure(String secondRow) {
        List<String> shared =
                List.of("image,grader,SRF", "1,a,1", "1,b,0", "2,a,0", "2,b,0", "3,a,1", "3,b,1", "4,a,1", "4,b,0");
        List<String> mostlyLone = new ArrayList<>(shared);
        List<String> predictions = new ArrayList<>(List.of("image,SRF", "1,0.2", "2,0.1", "3,0.9", "4,0.8"));
        for (int image = 5; image < 60; image++) {
            mostlyLone.add(image + ",a,0");
            if (!secondRow.isEmpty()) {
                mostlyLone.add(image + secondRow);
            }
            predictions.add(image + ",0.1");
        }
        LabelTable model = table("p", predictions.toArray(String[]::new));

        assertThat(figures(mostlyLone, model))
                .isEqualTo(figures(shared, model))
                .allMatch(kappa -> Math.abs(kappa) <= 1);
    }

    private static List<Double> figures(List<String> lines, LabelTable predictions) {
        GraderStudy study = GraderStudy.of(
                table("t", lines.toArray(String[]::new)), predictions, StudyOptions.DEFAULTS.withBootstrap(0, 0));
        LabelAgreement panel = study.label("SRF");
        ModelAgreement model = study.model().orElseThrow().label("SRF");
        return Stream.of(
                        panel.ratings().fleissKappa(),
                        panel.ratings().gwetAc1(),
                        panel.ratings().krippendorffAlpha(Ratings.Scale.NOMINAL),
                        panel.meanPairwiseKappa().mean(),
                        panel.grader("a", Majority.FULL).kappa().value(),
                        panel.grader("a", Majority.LEAVE_OUT).kappa().value(),
                        model.kappa(Majority.FULL),
                        model.kappa(Majority.LEAVE_OUT),
                        model.asVoter().kappa().value())
                .map(OptionalDouble::orElseThrow)
                .toList();
    }

    @Test
    void aLabelOfOnesOwnIsKeptBesideRowsForVolumes() {
        LabelTable grades = table("t", "image,bscan,grader,SHRM,MNV", "v,0,a,1,", "v,0,b,1,", "v,,a,,0", "v,,b,,0");

        assertThat(GraderStudy.of(grades).labels()).containsOnlyKeys("SHRM");
    }

    @Test
    void unagreedImagesAreDroppedUnlessKept() {
        LabelTable grades = Tables.panel(100, 3, 1);

        GraderStudy study = GraderStudy.of(grades);

        assertThat(study.unagreedImages()).isPositive().isEqualTo(100 - study.images());
        assertThat(study.warnings().toString()).contains("no label won", "HEALTHY and a lesion");
        assertThat(GraderStudy.of(grades, StudyOptions.DEFAULTS.withKeepUnagreed(true))
                        .images())
                .isEqualTo(100);
    }

    @Test
    void drusenOfVolumesAndOfBScansAreNotPooled() {
        LabelTable grades = table("t", "image,bscan,grader,DRUSEN,MNV", "v,0,a,0,", "v,0,b,0,", "v,,a,1,0", "v,,b,1,0");

        assertThat(GraderStudy.of(grades).labels()).containsOnlyKeys("DRUSEN");
        assertThat(GraderStudy.of(grades).label("DRUSEN").positives()).isZero();
        assertThat(GraderStudy.of(grades, StudyOptions.DEFAULTS.withVolumes(true))
                        .label("DRUSEN")
                        .positives())
                .isEqualTo(1);
    }

    @Test
    void aModelThatIsRightBeatsGradersWhoErr() {
        LabelTable grades = table(
                "t",
                "image,grader,SRF",
                "1,a,1",
                "1,b,1",
                "1,c,1",
                "2,a,1",
                "2,b,0",
                "2,c,0",
                "3,a,0",
                "3,b,1",
                "3,c,0");
        LabelTable predictions = table("p", "image,SRF", "1,0.9", "2,0.1", "3,0.2");

        ModelStudy model = GraderStudy.of(grades, predictions, StudyOptions.DEFAULTS)
                .model()
                .orElseThrow();

        assertThat(model.aboveMedianGrader(Majority.FULL)).containsExactly("SRF");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
                    1,p,a,0     | rows 2 and 3 are duplicates
                    1,p,,0      | row 3 names no grader
                    1,Doe,b,0   | row 3 gives another patient
                    1,p,b,0.83  | row 3 has 0.83 in column SRF
                    2,p,a,0     | has 1 grader
                    2,p,b,0     | no image that two graders graded
                    """)
    void refusesWhatCannotBeStudied(String row, String message) {
        assertThatThrownBy(() -> GraderStudy.of(table("t", "image,patient,grader,SRF", "1,p,a,1", row)))
                .isInstanceOf(InputException.class)
                .hasMessageContaining(message)
                .hasMessageNotContaining("Doe");
    }
}
