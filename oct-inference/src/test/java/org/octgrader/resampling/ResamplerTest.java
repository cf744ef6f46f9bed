package org.octgrader.resampling;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.within;

import java.util.HexFormat;
import java.util.List;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.constraints.IntRange;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvFileSource;
import org.octgrader.errors.UnsupportedInputException;
import org.octgrader.scan.BScan;
import org.octgrader.scan.Distance;
import org.octgrader.scan.GreyImage;
import org.octgrader.scan.Laterality;
import org.octgrader.scan.OctVolume;
import org.octgrader.scan.Spacing;
import org.octgrader.testing.Pictures;

class ResamplerTest {
    /** The expected pixels come from src/test/python/pillow_fixture.py. */
    @ParameterizedTest(name = "{0} x {1} to {2} x {3}")
    @CsvFileSource(resources = "pillow.csv", maxCharsPerColumn = 8192)
    void matchesPillowWithinOneGreyLevel(int width, int height, int toWidth, int toHeight, String hex) {
        GreyImage source = Pictures.draw(width, height, (x, y) -> (x * x * 7 + y * 131 + x * y * 29) % 256);
        GreyImage expected = GreyImage.adopt(toWidth, toHeight, HexFormat.of().parseHex(hex));
        GreyImage actual = Resampler.resize(source, toWidth, toHeight, Filter.ANTIALIASED_BILINEAR);
        for (int i = 0; i < toWidth * toHeight; i++) {
            assertThat(actual.get(i % toWidth, i / toWidth))
                    .isCloseTo(expected.get(i % toWidth, i / toWidth), within(1));
        }
    }

    @Property(seed = "4", tries = 100)
    void aFlatPictureStaysFlat(
            @ForAll Filter filter,
            @ForAll @IntRange(min = 1, max = 70) int from,
            @ForAll @IntRange(min = 1, max = 70) int to,
            @ForAll @IntRange(max = 255) int level) {
        assertThat(Resampler.resize(Pictures.draw(from, to, (x, y) -> level), to, from, filter))
                .isEqualTo(Pictures.draw(to, from, (x, y) -> level));
    }

    @Test
    void openCvFiltersAreTheOnesNamed() {
        GreyImage stripes = Pictures.draw(6, 1, (x, y) -> x % 3 == 1 ? 90 : 0);
        assertThat(Resampler.resize(stripes, 2, 1, Filter.AREA).toArray()).containsExactly(30, 30);
        assertThat(Resampler.resize(stripes, 2, 1, Filter.BILINEAR).toArray()).containsExactly(90, 90);
        assertThat(Resampler.resize(stripes, 12, 1, Filter.NEAREST).toArray()).containsOnly(0, 90);
    }

    @Test
    void bringsAVolumeToAPhysicalResolution() {
        BScan scan = BScan.of(Pictures.draw(1000, 64, (x, y) -> x / 4), Spacing.ofMillimetres(0.0067, 0.00324, 0.067));
        OctVolume volume = OctVolume.builder(List.of(scan, scan))
                .laterality(Laterality.OS)
                .warning("kept")
                .build();
        OctVolume resampled =
                Resampler.toResolution(0.01172, 0.00324, Filter.AREA).resample(volume);
        assertThat(resampled.width()).isEqualTo(572);
        assertThat(resampled.spacing().aScan().millimetres()).hasValueCloseTo(6.7 / 572, within(1e-12));
        assertThat(resampled.spacing().aScan().origin()).isEqualTo(Distance.Origin.DERIVED);
        assertThat(resampled.spacing().depth()).isEqualTo(scan.spacing().depth());
        assertThat(resampled.laterality()).hasValue(Laterality.OS);
        assertThat(resampled.warnings()).containsExactly("kept");
    }

    @Test
    void neverGuessesAnUnknownSpacing() {
        BScan scan = BScan.of(Pictures.draw(8, 8, (x, y) -> x));
        assertThat(Resampler.toSize(4, 4, Filter.CUBIC).resample(scan).spacing())
                .isEqualTo(Spacing.UNKNOWN);
        assertThatThrownBy(() -> Resampler.toResolution(0.01, 0.01, Filter.AREA).resample(scan))
                .isInstanceOf(UnsupportedInputException.class)
                .hasMessageContaining("spacing is unknown");
        assertThatIllegalArgumentException().isThrownBy(() -> Resampler.toSize(0, 4, Filter.AREA));
    }
}
