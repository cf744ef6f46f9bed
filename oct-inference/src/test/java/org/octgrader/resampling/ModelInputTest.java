package org.octgrader.resampling;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import java.nio.FloatBuffer;
import java.util.List;
import java.util.Random;
import java.util.function.IntBinaryOperator;
import java.util.stream.IntStream;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.constraints.DoubleRange;
import net.jqwik.api.constraints.IntRange;
import net.jqwik.api.constraints.Scale;
import org.junit.jupiter.api.Test;
import org.octgrader.quality.RetinaBand;
import org.octgrader.quality.RetinaOutline;
import org.octgrader.scan.BScan;
import org.octgrader.scan.GreyImage;
import org.octgrader.scan.Region;
import org.octgrader.scan.Spacing;
import org.octgrader.synthetic.SyntheticRetina;
import org.octgrader.testing.Pictures;

class ModelInputTest {
    private static final ModelInput WINDOW = new ModelInput(
            176, 72, null, Framing.RETINA, Filter.ANTIALIASED_BILINEAR, List.of(0.5, 0.0), List.of(0.25, 1.0));
    private static final GreyImage RETINA = SyntheticRetina.of(2).bScan().image();

    @Test
    void theWindowIgnoresPositionTiltContrastAndPadding() {
        assertThat(meanChange((x, y) -> RETINA.get(x, Math.min(495, y + 20 + x / 8))))
                .isLessThan(6);
        assertThat(meanChange((x, y) -> 40 + RETINA.get(x, y) * 2 / 3)).isLessThan(3);
        assertThat(meanChange((x, y) -> y < 60 - x / 10 ? 255 : RETINA.get(x, y)))
                .isLessThan(3);
        assertThat(meanChange((x, y) -> RETINA.get(x, 495 - y))).isGreaterThan(20);
    }

    @Test
    void unframingPutsAPointBackWhereItWas() {
        BScan marked = BScan.of(Pictures.draw(
                512, 496, (x, y) -> Math.hypot(x - 400, y - 300) < 5 ? 255 : RETINA.get(x, y) / 2));
        GreyImage back = WINDOW.frame(marked, RetinaBand.locate(marked.image()))
                .unframing()
                .apply(WINDOW.frame(marked));
        assertThat(back.get(400, 300)).isGreaterThan(240);
        assertThat(List.of(back.get(400, 290), back.get(400, 310), back.get(390, 300), back.get(410, 300)))
                .allMatch(level -> level < 200);
    }

    @Test
    void normalisesEachChannel() {
        FloatBuffer values = FloatBuffer.allocate(4);
        WINDOW.normalise(Pictures.draw(2, 1, (x, y) -> x * 255), values);
        assertThat(values.array()).containsExactly(new float[] {-2, 2, 0, 1}, within(1e-6f));
    }

    @Property(seed = "5", tries = 200)
    void anyPictureWithAnySpacingFitsTheWindow(
            @ForAll @IntRange(min = 1, max = 90) int width,
            @ForAll @IntRange(min = 1, max = 90) int height,
            @ForAll @DoubleRange(min = 1e-6, max = 50) @Scale(6) double depth,
            @ForAll long seed) {
        Random random = new Random(seed);
        GreyImage sparse = Pictures.draw(width, height, (x, y) -> random.nextInt(9) == 0 ? 255 : random.nextInt(3));
        BScan scan = BScan.of(sparse, Spacing.ofMillimetres(0.01, depth, 0.1));
        GreyImage frame = WINDOW.frame(scan);
        assertThat(List.of(frame.width(), frame.height())).containsExactly(176, 72);
        assertThat(WINDOW.frame(scan, RetinaBand.locate(scan.image()))
                        .unframing()
                        .apply(frame)
                        .height())
                .isEqualTo(height);
    }

    private static double meanChange(IntBinaryOperator altered) {
        byte[] before = WINDOW.frame(BScan.of(RETINA)).toArray();
        byte[] after = WINDOW.frame(BScan.of(Pictures.draw(512, 496, altered))).toArray();
        return IntStream.range(0, before.length)
                .map(i -> Math.abs((before[i] & 0xFF) - (after[i] & 0xFF)))
                .average()
                .orElseThrow();
    }

    @Test
    void aScaledWindowIgnoresBlackRowsAndFollowsTheRetinasSize() {
        ModelInput scaled = new ModelInput(
                384, 128, null, Framing.RETINA_SCALED, Filter.ANTIALIASED_BILINEAR, List.of(0.25), List.of(0.25));
        GreyImage bare =
                SyntheticRetina.of(3).volume(5, 512, 496).bScans().get(2).image();
        GreyImage padded = new Region(0, 250, 512, 496).putBack(bare, 512, 1100);

        assertThat(scaled.frame(BScan.of(padded))).isEqualTo(scaled.frame(BScan.of(bare)));
        double thickness = RetinaOutline.of(RetinaBand.locate(bare)).thickness();
        GreyImage taller = Resampler.resize(bare, 512, 992, Filter.ANTIALIASED_BILINEAR);
        GreyImage cropped = new Region(0, 90, 512, 300).cut(bare);
        assertThat(RetinaOutline.of(RetinaBand.locate(taller)).thickness() / thickness)
                .isBetween(1.85, 2.15);
        assertThat(RetinaOutline.of(RetinaBand.locate(cropped)).thickness() / thickness)
                .isBetween(0.9, 1.1);
    }
}
