package org.octgrader.measure;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.Arrays;
import java.util.List;
import java.util.SplittableRandom;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.octgrader.grading.Biomarker;
import org.octgrader.grading.Finding;
import org.octgrader.measurement.Boundaries;
import org.octgrader.measurement.Layer;
import org.octgrader.measurement.Measurements;
import org.octgrader.scan.BScan;
import org.octgrader.scan.Boundary;
import org.octgrader.scan.GreyImage;
import org.octgrader.scan.OctVolume;
import org.octgrader.scan.Spacing;
import org.octgrader.synthetic.SyntheticRetina;

class BoundariesTest {
    private static final SyntheticRetina DRUSEN = SyntheticRetina.of(1, Biomarker.DRUSEN);

    @ParameterizedTest
    @CsvSource({"DRUSEN,1", "DRUSEN,2", "SRF,1", "IRC,1", "GA,1"})
    void followTheDrawingThroughEachLesion(Biomarker lesion, double growth) {
        SyntheticRetina eye = SyntheticRetina.of(2, lesion).grown(growth).withVessels();
        Boundaries found = find(eye.bScan());
        for (Layer layer : Layer.values()) {
            assertThat(meanError(found, eye.boundaries(0, 1), layer, 1))
                    .as("%s", layer)
                    .isLessThan(1.3);
            assertThat(found.coverage(layer)).isGreaterThan(0.95);
        }
    }

    @ParameterizedTest
    @CsvSource({"256,300", "1024,885", "768,1536"})
    void areFoundAtAnUnknownScale(int width, int height) {
        Boundaries found =
                find(BScan.of(DRUSEN.volume(1, width, height).bScans().get(0).image()));
        for (Layer layer : Layer.values()) {
            assertThat(meanError(found, DRUSEN.boundaries(0, 1), layer, height / 496.0))
                    .as("%s", layer)
                    .isLessThan(1.3);
        }
    }

    @Test
    void columnsWithNoSignalAreNotMeasured() {
        byte[] pixels = DRUSEN.bScan().image().toArray();
        for (int y = 0; y < 496; y++) {
            Arrays.fill(pixels, y * 512 + 60, y * 512 + 110, (byte) 14);
        }
        Boundaries found = find(BScan.of(GreyImage.adopt(512, 496, pixels)));
        for (Layer layer : Layer.values()) {
            assertThat(found.rowAt(layer, 85)).as("%s", layer).isEmpty();
            assertThat(found.rowAt(layer, 130)).as("%s", layer).isPresent();
        }
    }

    @Test
    void aDetachedHyaloidIsNotTheSurface() {
        byte[] pixels = DRUSEN.bScan().image().toArray();
        float[] ilm = DRUSEN.boundaries(0, 1).toArray(Layer.ILM);
        for (int x = 0; x < 512; x++) {
            for (int up = 45; up < 48; up++) {
                pixels[((int) ilm[0] - up) * 512 + x] = (byte) 170;
            }
        }
        assertThat(meanError(find(BScan.of(GreyImage.adopt(512, 496, pixels))), DRUSEN.boundaries(0, 1), Layer.ILM, 1))
                .isLessThan(1.3);
    }

    @Test
    void theFilesOwnAreUsedWithTheirGapsAndNamed() {
        float[] stored = new float[512];
        Arrays.fill(stored, 100);
        stored[7] = Float.NaN;
        OctVolume volume = OctVolume.of(List.of(BScan.builder(DRUSEN.bScan().image())
                .boundary(Boundary.copyOf("ILM", "slot 0", stored))
                .build()));

        Measurements measured = Measurer.create().measure(volume);
        assertThat(measured.bScans().get(0).toArray(Layer.ILM)).isEqualTo(stored);
        assertThat(measured.sources(Layer.ILM)).containsExactly(Boundaries.Source.FILE);
        assertThat(measured.sources(Layer.BM)).containsExactly(Boundaries.Source.FOUND);
        assertThat(Measurer.create().ignoringFileBoundaries().measure(volume).sources(Layer.ILM))
                .containsExactly(Boundaries.Source.FOUND);
    }

    @Test
    void aPictureThatIsNoRetinaHasNone() {
        Measurements measured =
                Measurer.create().measure(OctVolume.of(List.of(BScan.of(noise(new SplittableRandom(1), 300, 300)))));
        assertThat(measured.bScans().get(0).coverage(Layer.ILM)).isZero();
        assertThat(measured.warnings()).singleElement().asString().contains("not gradable");
    }

    /** A grader whose guard is off passes anything on. */
    @Test
    void anyPictureAtAnySpacingGivesOrderedRowsInsideItOrNone() {
        SplittableRandom random = new SplittableRandom(16);
        for (int round = 0; round < 25; round++) {
            int width = 1 + random.nextInt(round < 8 ? 4 : 200);
            int height = 1 + random.nextInt(round % 3 == 0 ? 4 : 200);
            Spacing spacing = round % 2 == 0
                    ? Spacing.UNKNOWN
                    : Spacing.ofMillimetres(
                            Math.pow(10, random.nextDouble(-3, 0)), Math.pow(10, random.nextDouble(-3, -1)), 0.1);
            OctVolume volume = OctVolume.of(IntStream.range(0, 3)
                    .mapToObj(line -> BScan.of(noise(random, width, height), spacing))
                    .toList());
            for (Boundaries found : Measurer.create()
                    .measure(volume, Eyes.atrophy(3, line -> Finding.of(0, 0.5)))
                    .bScans()) {
                for (int x = 0; x < width; x++) {
                    int column = x;
                    double[] rows = Arrays.stream(Layer.values())
                            .flatMapToDouble(layer -> found.rowAt(layer, column).stream())
                            .toArray();
                    assertThat(rows).isSorted();
                    assertThat(Arrays.stream(rows).allMatch(row -> row >= 0 && row <= height))
                            .isTrue();
                }
            }
        }
    }

    private static GreyImage noise(SplittableRandom random, int width, int height) {
        byte[] pixels = new byte[width * height];
        random.nextBytes(pixels);
        return GreyImage.adopt(width, height, pixels);
    }

    private static Boundaries find(BScan scan) {
        return Measurer.create().measure(OctVolume.of(List.of(scan))).bScans().get(0);
    }

    /** In rows of the drawing at its usual size. */
    private static double meanError(Boundaries found, Boundaries drawn, Layer layer, double stretch) {
        float[] rows = found.toArray(layer);
        float[] truth = drawn.toArray(layer);
        return IntStream.range(0, rows.length)
                .mapToDouble(x -> Math.abs(rows[x] / stretch - truth[(2 * x + 1) * truth.length / (2 * rows.length)]))
                .filter(Double::isFinite)
                .average()
                .orElseThrow();
    }
}
