package org.octgrader.quality;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import java.util.Optional;
import java.util.Random;
import java.util.stream.Stream;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.constraints.IntRange;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.octgrader.grading.Biomarker;
import org.octgrader.scan.BScan;
import org.octgrader.scan.GreyImage;
import org.octgrader.scan.OctVolume;
import org.octgrader.scan.Region;
import org.octgrader.scan.ScanPattern;
import org.octgrader.synthetic.SyntheticRetina;
import org.octgrader.testing.Exports;
import org.octgrader.testing.Pictures;

class BScanFinderTest {
    private static final GreyImage WET =
            SyntheticRetina.of(3, Biomarker.SRF).bScan().image();
    private static final GreyImage HEALTHY = SyntheticRetina.of(4).bScan().image();
    private static final Region BESIDE_THE_FUNDUS = new Region(496, 0, 512, 496);

    @Test
    void leavesABareBScanWholeWithItsOwnMargins() {
        GreyImage aligned = Pictures.draw(512, 496, (x, y) -> y < 90 - x / 16 ? 255 : x < 10 ? 0 : WET.get(x, y));
        assertThat(find(aligned)).isEqualTo(Region.of(aligned));
        OctVolume bare = volume(WET);
        assertThat(BScanFinder.isolate(bare)).isSameAs(bare);
    }

    @ParameterizedTest
    @CsvSource({"200, 0, 0", "200, 0, 255", "0, 250, 0", "0, 250, 255", "60, 90, 0", "8, 8, 128", "300, 40, 30"})
    void findsAPaddedBScanExactly(int columns, int rows, int level) {
        assertThat(find(Exports.padded(WET, columns, rows, level))).isEqualTo(new Region(columns, rows, 512, 496));
    }

    @Test
    void findsTheBScanOfAViewersExportAlsoInAWindow() {
        GreyImage export = Exports.ofAViewer(WET);
        assertThat(find(export)).isEqualTo(BESIDE_THE_FUNDUS);
        assertThat(find(Exports.padded(export, 30, 50, 220))).isEqualTo(new Region(526, 50, 512, 496));
        GreyImage round = Pictures.draw(
                export.width(),
                export.height(),
                (x, y) -> x < 496 && y < 496 && Math.hypot(x - 247.5, y - 247.5) > 248 ? 0 : export.get(x, y));
        assertThat(find(round)).isEqualTo(BESIDE_THE_FUNDUS);
    }

    @Test
    void isolatingBlackensAllElseAndKeepsTheCoordinates() {
        GreyImage isolated = BScanFinder.isolate(volume(Exports.ofAViewer(WET)))
                .bScans()
                .get(0)
                .image();
        assertThat(isolated)
                .isEqualTo(Pictures.draw(1008, 596, (x, y) -> x >= 496 && y < 496 ? WET.get(x - 496, y) : 0));
    }

    @Test
    void isolatingErasesWritingOnTheVitreousAndSparesTheRetina() {
        GreyImage named =
                Pictures.draw(512, 496, (x, y) -> x < 200 && Exports.isLetter(x - 7, y - 9) ? 250 : WET.get(x, y));
        GreyImage shown = BScanFinder.isolate(volume(named)).bScans().get(0).image();
        assertThat(new Region(0, 0, 210, 30).cut(shown).toArray()).containsOnly(0);
        Region below = new Region(0, 60, 512, 436);
        assertThat(below.cut(shown)).isEqualTo(below.cut(WET));
    }

    @Test
    void aVolumeHasOneRegionEvenWithABlankBScan() {
        GreyImage blank = Pictures.draw(512, 496, (x, y) -> 0);
        assertThat(BScanFinder.find(
                        volume(Exports.ofAViewer(blank), Exports.ofAViewer(WET), Exports.ofAViewer(HEALTHY))))
                .isEqualTo(BESIDE_THE_FUNDUS);
    }

    @Test
    void aRetinaOnPureBlackKeepsRoomAboveIt() {
        double surface = RetinaBand.locate(HEALTHY).centreRow(0, 1);
        GreyImage denoised =
                Pictures.draw(512, 496, (x, y) -> y < surface && HEALTHY.get(x, y) < 40 ? 0 : HEALTHY.get(x, y));
        assertThat(check(Exports.padded(denoised, 100, 200, 0))).isEmpty();
    }

    @Test
    void whatABlinkBlackensIsNoPadding() {
        assertThat(check(Pictures.draw(512, 496, (x, y) -> x > 300 ? 0 : WET.get(x, y))))
                .hasValue(Ungradable.OBSCURED);
        assertThat(check(Pictures.draw(512, 496, (x, y) -> Math.abs(x - 256) < 80 ? 0 : WET.get(x, y))))
                .hasValue(Ungradable.OBSCURED);
        GreyImage padded = Exports.padded(WET, 200, 0, 0);
        OctVolume fromADevice = OctVolume.builder(List.of(BScan.of(padded)))
                .pattern(ScanPattern.LINE)
                .build();
        assertThat(BScanFinder.find(fromADevice)).isEqualTo(Region.of(padded));
    }

    @ParameterizedTest
    @CsvSource({"0, 496", "0, 516", "532, 0"})
    void twoBScansInOnePictureAreRefused(int left, int top) {
        GreyImage both = Pictures.draw(
                left + 512,
                top + 496,
                (x, y) -> x < 512 && y < 496
                        ? HEALTHY.get(x, y)
                        : x >= left && y >= top ? WET.get(x - left, y - top) * 2 / 3 : 0);
        assertThat(check(both)).hasValue(Ungradable.SEVERAL_BSCANS);
    }

    @Test
    void aFundusPictureAloneIsNoBScan() {
        assertThat(check(Exports.padded(Pictures.draw(496, 496, Exports::fundus), 100, 200, 0)))
                .isPresent();
    }

    @Property(seed = "11", tries = 60)
    void findsNothingInPaddedNoiseOfAnySize(
            @ForAll @IntRange(min = 1, max = 260) int width,
            @ForAll @IntRange(min = 1, max = 260) int height,
            @ForAll @IntRange(max = 40) int margin,
            @ForAll @IntRange(max = 255) int level) {
        Random random = new Random(level);
        GreyImage noise = Pictures.draw(width, height, (x, y) -> random.nextInt(256));
        GreyImage picture = Exports.padded(noise, margin, margin / 2, level);
        assertThat(find(picture)).isEqualTo(Region.of(picture));
    }

    private static Optional<Ungradable> check(GreyImage picture) {
        return Guard.check(volume(picture), RetinaBand.locate(find(picture).cut(picture)));
    }

    private static Region find(GreyImage picture) {
        return BScanFinder.find(volume(picture));
    }

    private static OctVolume volume(GreyImage... pictures) {
        return OctVolume.of(Stream.of(pictures).map(BScan::of).toList());
    }
}
