package org.octgrader.quality;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import org.junit.jupiter.api.Test;
import org.octgrader.testing.Pictures;

class QualityIndexTest {
    /** Levels 1 to 100 once each: low 1, noise 75, saturation 99, with 13 levels from the middle up and 12 below. */
    @Test
    void followsTheFormulaAndIgnoresBlackPadding() {
        double expected = 100.0 * (99 - 1) / 1 * 13 / 12;
        assertThat(QualityIndex.of(Pictures.draw(100, 1, (x, y) -> x + 1))).hasValueCloseTo(expected, within(1e-9));
        assertThat(QualityIndex.of(Pictures.draw(100, 3, (x, y) -> y == 0 ? x + 1 : 0)))
                .hasValueCloseTo(expected, within(1e-9));
    }

    @Test
    void isUndefinedForAFlatPicture() {
        assertThat(QualityIndex.of(Pictures.draw(9, 9, (x, y) -> 0))).isEmpty();
        assertThat(QualityIndex.of(Pictures.draw(9, 9, (x, y) -> 80))).isEmpty();
    }
}
