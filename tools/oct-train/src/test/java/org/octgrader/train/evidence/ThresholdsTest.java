package org.octgrader.train.evidence;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

class ThresholdsTest {
    @Test
    void aFoldIsCalledWithAThresholdThatNeverSawIt() {
        List<Scored> cases = new ArrayList<>(fold(0, 0.05, 0.3, 20));
        cases.addAll(fold(1, 0.7, 0.95, 20));
        Thresholds thresholds = Thresholds.fit(cases);
        assertThat(thresholds.calls(0, 0.3)).isFalse();
        assertThat(thresholds.calls(1, 0.7)).isTrue();
        assertThat(Figures.of(cases, thresholds).kappa().value()).hasValue(0);
    }

    @Test
    void theThresholdLiesBetweenTheLabelsAndIsNotFittedOnAHandful() {
        assertThat(Thresholds.fit(fold(0, 0.6, 0.9, 10)).shipped()).isBetween(0.75, 0.82);
        assertThat(Thresholds.fit(fold(0, 0.6, 0.9, 9)).shipped()).isEqualTo(0.5);
    }

    private static List<Scored> fold(int fold, double negative, double positive, int each) {
        List<Scored> cases = new ArrayList<>();
        for (int i = 0; i < 2 * each; i++) {
            cases.add(new Scored(100 * fold + i, fold, i < each, true, i < each ? positive : negative));
        }
        return cases;
    }

    @Test
    void amongEquallyGoodThresholdsTheMiddleIsTaken() {
        List<Scored> apart = IntStream.range(0, 40)
                .mapToObj(i -> new Scored(i, i % 5, i < 20, true, i < 20 ? 0.99999 : 0.00001))
                .toList();

        assertThat(Thresholds.fit(apart).shipped()).isEqualTo(0.5);
    }
}
