package org.octgrader.eval.metrics;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;

import java.util.List;
import org.junit.jupiter.api.Test;

class UndefinedMetricsTest {
    @Test
    void nothingGivesNoMetric() {
        assertThat(BinaryConfusion.of(new boolean[0], new boolean[0]).accuracy())
                .isEmpty();
        assertThat(RocCurve.of(new boolean[0], new double[0]).auc()).isEmpty();
        assertThat(Calibration.of(new boolean[0], new double[0], 5).brierScore())
                .isEmpty();
        assertThat(Ratings.of(List.of()).gwetAc1()).isEmpty();
        assertThat(MannWhitney.test(new double[0], new double[] {1}).pValue()).isEmpty();
    }

    @Test
    void noVariationGivesNoTestAndNoKappa() {
        Ratings unanimous = Ratings.ofCounts(new int[][] {{3, 0}, {2, 0}, {7, 0}});
        double[] scores = {0.1, 0.4, 0.3, 0.9};

        assertThat(unanimous.fleissKappa()).isEmpty();
        assertThat(unanimous.krippendorffAlpha(Ratings.Scale.NOMINAL)).isEmpty();
        assertThat(unanimous.gwetAc1()).hasValue(1);
        assertThat(MannWhitney.test(new double[] {1, 1}, new double[] {1}).pValue())
                .isEmpty();
        assertThat(DeLong.test(new boolean[] {false, false, true, true}, scores, scores)
                        .pValue())
                .isEmpty();
        assertThat(DeLong.test(new boolean[4], scores, scores).difference()).isEmpty();
    }

    @Test
    void meansSayWhatTheySkipped() {
        List<String> calls = List.of("a", "b");
        MultiLabelMatch match = MultiLabelMatch.of(
                List.of(Grades.of(3, i -> i > 0, i -> true)), List.of(Grades.of(3, i -> true, i -> i == 1)));

        assertThat(MultiClassConfusion.of(List.of("a", "b", "c"), calls, calls).balancedAccuracy())
                .hasToString("1.000 (SD 0.000), without c");
        assertThat(match).isEqualTo(new MultiLabelMatch(2, 1, 1, 1));
    }

    @Test
    void refusesScoresThatCannotBeRanked() {
        assertThatIllegalArgumentException().isThrownBy(() -> RocCurve.of(new boolean[1], new double[] {Double.NaN}));
        assertThatIllegalArgumentException().isThrownBy(() -> RocCurve.of(new boolean[1], new double[2]));
    }
}
