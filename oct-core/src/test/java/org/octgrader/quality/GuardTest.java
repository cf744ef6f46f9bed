package org.octgrader.quality;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import java.util.Optional;
import java.util.Random;
import java.util.function.IntBinaryOperator;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.constraints.IntRange;
import org.junit.jupiter.api.Test;
import org.octgrader.grading.Biomarker;
import org.octgrader.scan.BScan;
import org.octgrader.scan.GreyImage;
import org.octgrader.scan.OctVolume;
import org.octgrader.scan.ScanDetails;
import org.octgrader.scan.ScanPattern;
import org.octgrader.scan.ScanRegion;
import org.octgrader.synthetic.SyntheticRetina;
import org.octgrader.testing.Pictures;

class GuardTest {
    private static final GreyImage RETINA =
            SyntheticRetina.of(3, Biomarker.SRF).bScan().image();

    private final Random random = new Random(1);

    @Test
    void passesARetinaWithOrWithoutPadding() {
        assertThat(check(RETINA::get)).isEmpty();
        assertThat(check((x, y) -> y < 90 - x / 8 ? 255 : RETINA.get(x, y))).isEmpty();
        assertThat(check((x, y) -> y < 90 - x / 8 ? 0 : RETINA.get(x, y))).isEmpty();
    }

    @Test
    void refusesWhatIsNoRetina() {
        assertThat(check((x, y) -> 0)).hasValue(Ungradable.LOW_SIGNAL);
        assertThat(check((x, y) -> 255)).hasValue(Ungradable.LOW_SIGNAL);
        assertThat(check((x, y) -> random.nextInt(256))).isPresent();
        assertThat(check((x, y) -> y * 200 / 496)).isPresent();
        assertThat(check((x, y) -> (x / 64 + y / 64) % 2 * 200)).hasValue(Ungradable.NO_RETINA);
        assertThat(check((x, y) -> Math.abs(y - 250) < 40 ? 200 : 10)).hasValue(Ungradable.NO_RETINA);
    }

    @Test
    void namesWhatIsWrongWithARetina() {
        assertThat(check((x, y) -> RETINA.get(x, 495 - y))).hasValue(Ungradable.UPSIDE_DOWN);
        assertThat(check((x, y) -> RETINA.get(x, y) / 8 + random.nextInt(30))).hasValue(Ungradable.LOW_SIGNAL);
        assertThat(check((x, y) -> x > 300 ? 5 + random.nextInt(20) : RETINA.get(x, y)))
                .hasValue(Ungradable.OBSCURED);
        int surface = (int) RetinaBand.locate(RETINA).centreRow(0, 1);
        assertThat(check((x, y) -> RETINA.get(x, Math.min(495, y + surface - 30))))
                .hasValue(Ungradable.CLIPPED);
        assertThat(check((x, y) -> RETINA.get(y, Math.min(495, x)))).isPresent();
    }

    @Test
    void refusesAScanOfTheDisc() {
        OctVolume circle = OctVolume.builder(List.of(BScan.of(RETINA)))
                .pattern(ScanPattern.CIRCLE)
                .build();
        assertThat(Guard.check(circle, RetinaBand.locate(RETINA))).hasValue(Ungradable.DISC_CIRCLE);
        OctVolume cube = circle.toBuilder(circle.bScans())
                .details(ScanDetails.builder().region(ScanRegion.OPTIC_DISC).build())
                .build();
        assertThat(Guard.check(cube, RetinaBand.locate(RETINA))).hasValue(Ungradable.NOT_MACULAR);
    }

    @Property(seed = "3", tries = 150)
    void refusesNoiseOfAnySizeAndStrength(
            @ForAll @IntRange(min = 1, max = 200) int width,
            @ForAll @IntRange(min = 1, max = 200) int height,
            @ForAll @IntRange(min = 1, max = 256) int levels) {
        assertThat(check(Pictures.draw(width, height, (x, y) -> random.nextInt(levels))))
                .isPresent();
    }

    private static Optional<Ungradable> check(IntBinaryOperator level) {
        return check(Pictures.draw(512, 496, level));
    }

    private static Optional<Ungradable> check(GreyImage image) {
        return Guard.check(OctVolume.of(List.of(BScan.of(image))), RetinaBand.locate(image));
    }
}
