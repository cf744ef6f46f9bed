package org.octgrader.eval.study;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.within;
import static org.octgrader.eval.study.Tables.table;

import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.octgrader.eval.metrics.BinaryConfusion;
import org.octgrader.eval.metrics.DeLong;
import org.octgrader.labels.LabelTable;
import org.octgrader.staging.StageFinding;

class VolumeEvaluationTest {
    private static final StudyOptions VOLUMES =
            StudyOptions.DEFAULTS.withVolumes(true).withBootstrap(200, 1);

    private static final LabelTable PREDICTIONS = table(
            "p",
            "image,series,MNV,MA,present,decisive,mnv_margin,bscans,late_bscans",
            "a,0,0.9,0.1,MNV,MNV MA,0.7,20,9 10 11",
            "b,0,0.4,0.1,,MA,0.2,20,3",
            "c,0,0.1,0.1,,MNV MA,0.8,20,",
            "d,0,0.2,0.7,MA,,0.6,20,1 2");

    private static final LabelTable TRUTH = table(
            "t",
            "image,bscan,patient,MNV,MA,SRF,HEALTHY",
            "a,,1,1,0,,",
            "b,,2,1,0,,",
            "c,,3,0,0,,",
            "d,,4,0,0,,",
            "a,10,1,,,1,0",
            "b,10,2,,,0,1",
            "c,9,3,,,0,1");

    @Test
    void tablesOfVolumesGiveEveryRuleOfTheStagingStudy() {
        StagingStudy study =
                Evaluation.of(PREDICTIONS, TRUTH, VOLUMES).staging().orElseThrow();

        assertThat(study.late().values())
                .extracting(CoveredCalls::confusion)
                .containsExactly(
                        new BinaryConfusion(1, 1, 1, 1),
                        new BinaryConfusion(1, 0, 1, 1),
                        new BinaryConfusion(1, 0, 0, 1),
                        new BinaryConfusion(2, 1, 0, 1),
                        new BinaryConfusion(1, 1, 1, 1),
                        new BinaryConfusion(1, 0, 1, 2),
                        new BinaryConfusion(1, 0, 1, 2),
                        new BinaryConfusion(1, 0, 1, 0));
        assertThat(study.margins().get(StageFinding.MNV).ofRightCalls()).containsExactly(0.7, 0.8, 0.6);
    }

    @Test
    void rowsOfTheWrongLevelAreRefusedWithTheRemedy() {
        LabelTable bScans = table("p", "image,bscan,DRUSEN", "a,0,0.9", "a,1,0.9");
        LabelTable volumes = table("t", "image,DRUSEN,MNV", "a,1,0");

        assertThatThrownBy(() -> Evaluation.of(bScans, volumes, VOLUMES)).hasMessageContaining("--volume-csv");
        assertThatThrownBy(() -> Evaluation.of(bScans, volumes)).hasMessageContaining("names the same files");
        assertThatThrownBy(() -> Evaluation.of(PREDICTIONS, TRUTH)).hasMessageContaining("Add --volumes");
    }

    @ParameterizedTest
    @CsvSource({"decisive, yes", "mnv_margin, 80", "late_bscans, 20"})
    void aCellThatCannotBeReadIsNamed(String column, String cell) {
        LabelTable predictions = table("p", "image,MNV,bscans," + column, "a,0.9,20," + cell);

        assertThatThrownBy(() -> Evaluation.of(predictions, TRUTH, VOLUMES))
                .hasMessageContaining("row 2 cannot be read in column " + column);
    }

    @Test
    void twoModelsAreComparedOnTheCasesThatBothGraded() {
        LabelTable truth =
                table("t", "image,patient,SRF", "1,a,1", "2,b,1", "3,c,1", "4,d,0", "5,e,0", "6,f,0", "7,f,0");
        LabelTable first = table("p", "image,SRF", "1,0.9", "2,0.8", "3,0.35", "4,0.4", "5,0.2", "6,0.1", "7,0.99");
        LabelTable second = table("q", "image,SRF", "6,0.7", "5,0.2", "4,0.6", "3,0.3", "2,0.5", "1,0.9");

        Evaluation evaluation = Evaluation.comparing(first, second, truth, StudyOptions.DEFAULTS);

        AucComparison comparison = evaluation.comparisons().get("SRF");
        assertThat(comparison.cases()).isEqualTo(6);
        assertThat(comparison.difference().value().orElseThrow()).isCloseTo(8.0 / 9 - 5.0 / 9, within(1e-12));
        assertThat(comparison.test())
                .isEqualTo(DeLong.test(
                        new boolean[] {true, true, true, false, false, false},
                        new double[] {0.9, 0.8, 0.35, 0.4, 0.2, 0.1},
                        new double[] {0.9, 0.5, 0.3, 0.6, 0.2, 0.7}));
        assertThat(evaluation.warnings().toString()).contains("several cases");
    }
}
