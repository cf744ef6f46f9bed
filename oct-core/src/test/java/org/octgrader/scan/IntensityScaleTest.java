package org.octgrader.scan;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import java.util.List;
import java.util.Random;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.constraints.IntRange;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class IntensityScaleTest {
    @Property(seed = "11")
    void theSpectralisCurveFollowsItsFormula(
            @ForAll @IntRange(min = -24, max = -1) int exponent, @ForAll @IntRange(max = 1023) int mantissa) {
        float value = Math.scalb(1 + mantissa / 1024f, exponent);

        assertThat(IntensityScale.SPECTRALIS.grey(value)).isEqualTo(Math.min(255, (int)
                (30.776117 * Math.log(1 + 4096.0 * value) + 0.001931)));
        assertThat(new IntensityScale.Linear(8).grey(8 * value)).isEqualTo(IntensityScale.SPECTRALIS.grey(value));
    }

    @Test
    void missingValuesAreBlackAndLargeOnesWhite() {
        for (float missing : new float[] {Float.NaN, Float.MAX_VALUE, -1}) {
            assertThat(IntensityScale.SPECTRALIS.grey(missing)).isZero();
        }
        assertThat(IntensityScale.SPECTRALIS.grey(7)).isEqualTo(255);
        assertThat(IntensityScale.DISPLAY_8_BIT.grey(Float.NaN)).isZero();
    }

    @ParameterizedTest
    @ValueSource(ints = {20, 70})
    void aFittedWindowFindsTheNoiseFloorWhateverTheShareOfTissueAndDespitePadding(int tissueRows) {
        Random random = new Random(3);
        float[] values = new float[100 * 100];
        for (int i = 0; i < values.length; i++) {
            values[i] =
                    i % 100 < 15 ? 0 : (float) ((i / 100 < tissueRows ? 30000 : 15000) + 500 * random.nextGaussian());
        }

        IntensityScale.Window window = IntensityScale.fittedTo(List.of(RawImage.adopt(100, 100, values)));

        assertThat(window.black()).isCloseTo(15000, within(300.0));
        assertThat(window.grey(30000)).isBetween(200, 230);
    }
}
