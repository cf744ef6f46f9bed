package org.octgrader.staging;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;

import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class BScanRulesTest {
    @ParameterizedTest
    @CsvSource({"10, 13", "15, 20", "0, 1", "100, 128"})
    void aPercentageOf128NeedsThisManyBScans(int percent, int needed) {
        assertThat(BScanRules.atLeastPercent(positives(needed), percent)).isTrue();
        assertThat(BScanRules.atLeastPercent(positives(needed - 1), percent)).isFalse();
    }

    @Test
    void anyAndCentral() {
        assertThat(BScanRules.any(positives(1))).isTrue();
        assertThat(BScanRules.any(positives(0))).isFalse();
        assertThat(BScanRules.central(positives(65))).isTrue();
        assertThat(BScanRules.central(positives(64))).isFalse();
    }

    @Test
    void selectsThePublishedNineOf128() {
        assertThat(BScanRules.centralSelection(128, 4)).containsExactly(52, 55, 58, 61, 64, 67, 70, 73, 76);
        assertThat(BScanRules.centralSelection(9, 4)).containsExactly(0, 1, 2, 3, 4, 5, 6, 7, 8);
        assertThatIllegalArgumentException().isThrownBy(() -> BScanRules.centralSelection(8, 4));
    }

    private static List<Boolean> positives(int count) {
        return IntStream.range(0, 128).mapToObj(i -> i < count).toList();
    }
}
