package org.octgrader.quality;

import static org.assertj.core.api.Assertions.assertThat;
import static org.octgrader.notice.NoticeCode.BROKEN_RASTER;
import static org.octgrader.notice.NoticeCode.DRAWN_OVER;
import static org.octgrader.notice.NoticeCode.NO_FOVEA;
import static org.octgrader.notice.NoticeCode.OVEREXPOSED;
import static org.octgrader.notice.NoticeCode.REPEATED_BSCANS;

import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Random;
import java.util.function.IntBinaryOperator;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import org.octgrader.grading.Biomarker;
import org.octgrader.notice.Notice;
import org.octgrader.notice.NoticeCode;
import org.octgrader.scan.BScan;
import org.octgrader.scan.GreyImage;
import org.octgrader.scan.OctVolume;
import org.octgrader.synthetic.SyntheticRetina;
import org.octgrader.testing.Pictures;

class PictureChecksTest {
    private static final List<BScan> HEALTHY = raster(1, 49);
    private static final GreyImage DRUSEN =
            SyntheticRetina.of(2, Biomarker.DRUSEN).bScan().image();

    @ParameterizedTest
    @ValueSource(ints = {5, 19, 37})
    void aRasterPassesHoweverSparseOrDiseased(int count) {
        assertThat(faults(raster(count, count))).isEmpty();
        SyntheticRetina late = SyntheticRetina.of(count, Biomarker.GA, Biomarker.SRF);
        assertThat(checks(late.volume(count, 256, 248).bScans())
                        .rasterFaults(position -> !late.drawnIn(position, count).contains(Biomarker.HEALTHY)))
                .isEmpty();
    }

    @Test
    void oneOddBScanIsNoBreak() {
        List<BScan> scans = new ArrayList<>(HEALTHY);
        scans.set(10, raster(7, 5, Biomarker.GA).get(0));
        assertThat(faults(scans)).isEmpty();
    }

    @Test
    void copiesAreFoundAlsoWhenAlteredOrApart() {
        GreyImage fovea = HEALTHY.get(24).image();
        assertThat(faults(Collections.nCopies(19, HEALTHY.get(24)))).containsExactly(REPEATED_BSCANS);
        assertThat(faults(IntStream.range(0, 19)
                        .mapToObj(i -> BScan.of(Pictures.draw(256, 248, (x, y) -> fovea.get(x, y) * (100 - i) / 100)))
                        .toList()))
                .containsExactly(REPEATED_BSCANS);
        assertThat(faults(join(HEALTHY.subList(15, 30), HEALTHY.subList(15, 30))))
                .containsExactly(REPEATED_BSCANS);
    }

    @Test
    void twoEyesAreNotOneRaster() {
        assertThat(faults(join(raster(5, 25, Biomarker.IRC), raster(6, 25, Biomarker.DRUSEN))))
                .containsExactly(BROKEN_RASTER);
        assertThat(faults(join(raster(1, 25), raster(1, 27).subList(1, 26)))).containsExactly(BROKEN_RASTER);
    }

    @Test
    void unrelatedOrShuffledPicturesAreNotOneRaster() {
        assertThat(faults(IntStream.range(0, 19)
                        .mapToObj(seed -> raster(seed, 1).get(0))
                        .toList()))
                .containsExactly(BROKEN_RASTER);
        List<BScan> shuffled = new ArrayList<>(raster(3, 25, Biomarker.DRUSEN));
        Collections.shuffle(shuffled, new Random(1));
        assertThat(faults(shuffled)).containsExactly(BROKEN_RASTER);
    }

    @Test
    void aRasterWithoutItsMiddleHasNoFoveaUnlessALesionExplainsThat() {
        List<BScan> cut = join(HEALTHY.subList(0, 20), HEALTHY.subList(29, 49));
        assertThat(faults(cut)).containsExactly(NO_FOVEA);
        assertThat(checks(cut).rasterFaults(position -> position > 15 && position < 25))
                .isEmpty();
    }

    @Test
    void linesAndClippingAreDoubtsAndLetteringIsNone() {
        double centre = RetinaBand.locate(DRUSEN).centreRow(0, 1);
        assertThat(blemishes(DRUSEN::get)).isEmpty();
        assertThat(blemishes((x, y) -> y < 20 && x % 9 < 6 ? 255 : DRUSEN.get(x, y)))
                .isEmpty();
        assertThat(blemishes((x, y) -> y == (int) (centre - 15 + 6 * Math.sin(x / 40.0)) ? 255 : DRUSEN.get(x, y)))
                .containsExactly(DRAWN_OVER);
        assertThat(blemishes((x, y) -> Math.min(255, DRUSEN.get(x, y) * 17 / 10)))
                .containsExactly(OVEREXPOSED);
    }

    private static List<NoticeCode> blemishes(IntBinaryOperator level) {
        return codes(checks(List.of(BScan.of(Pictures.draw(512, 496, level)))).blemishes());
    }

    private static List<NoticeCode> faults(List<BScan> scans) {
        return codes(checks(scans).rasterFaults(position -> false));
    }

    private static List<NoticeCode> codes(List<Notice> notices) {
        return notices.stream().map(Notice::code).toList();
    }

    private static PictureChecks checks(List<BScan> scans) {
        PictureChecks checks = new PictureChecks(OctVolume.of(scans));
        IntStream.range(0, scans.size())
                .forEach(i -> checks.add(i, RetinaBand.locate(scans.get(i).image())));
        return checks;
    }

    private static List<BScan> raster(long seed, int count, Biomarker... lesions) {
        return SyntheticRetina.of(seed, lesions).volume(count, 256, 248).bScans();
    }

    private static List<BScan> join(List<BScan> first, List<BScan> second) {
        return Stream.concat(first.stream(), second.stream()).toList();
    }
}
