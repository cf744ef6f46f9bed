package org.octgrader.measure;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.within;
import static org.assertj.core.api.Assertions.withinPercentage;
import static org.octgrader.measure.Eyes.LINES;
import static org.octgrader.measure.Eyes.value;

import java.util.List;
import java.util.SplittableRandom;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.octgrader.errors.UnsupportedInputException;
import org.octgrader.grading.Biomarker;
import org.octgrader.measurement.Change;
import org.octgrader.measurement.EtdrsZone;
import org.octgrader.measurement.FundusPoint;
import org.octgrader.measurement.Layer;
import org.octgrader.measurement.Measurements;
import org.octgrader.measurement.Rates;
import org.octgrader.scan.BScan;
import org.octgrader.scan.GreyImage;
import org.octgrader.scan.Laterality;
import org.octgrader.scan.OctVolume;
import org.octgrader.scan.Spacing;
import org.octgrader.synthetic.SyntheticRetina;

class ChangeTest {
    private static final FundusPoint SHIFT = new FundusPoint(0.31, -0.19);
    private static final SyntheticRetina EYE =
            SyntheticRetina.of(1, Biomarker.DRUSEN).withVessels();
    private static final Measurements FIRST = measure(EYE.volume(LINES), Laterality.OD);

    @Test
    void aShiftedTurnedNoisierScanShowsNoChange() {
        Change change =
                Measurer.compare(FIRST, measure(noisier(EYE.scannedAt(SHIFT, 4).volume(LINES)), Laterality.OD));
        assertThat(change.alignment().middle().distanceTo(SHIFT)).isLessThan(0.03);
        assertThat(change.alignment().degrees()).isCloseTo(4, within(0.4));
        for (EtdrsZone zone : EtdrsZone.values()) {
            assertThat(value(change.difference().thicknessUm(zone)))
                    .as("%s", zone)
                    .isCloseTo(0, within(2.0));
        }
        assertThat(value(change.later().drusen().volumeMm3()))
                .isCloseTo(value(change.earlier().drusen().volumeMm3()), withinPercentage(3));
    }

    @Test
    @Tag("slow")
    void drusenThatGrewAreMeasured() {
        Change change = Measurer.compare(
                FIRST, measure(EYE.grown(1.3).scannedAt(SHIFT, -3).volume(LINES), Laterality.OD));
        assertThat(value(change.difference().drusen().volumeMm3()))
                .isCloseTo(Eyes.drusenMm3(EYE.grown(1.3)) - Eyes.drusenMm3(EYE), withinPercentage(10));
    }

    @Test
    @Tag("slow")
    void atrophyThatGrewHasItsRates() {
        SyntheticRetina before = SyntheticRetina.of(4, Biomarker.GA).withVessels();
        SyntheticRetina after = before.grown(1.25).scannedAt(SHIFT, 5);
        Measurements earlier = Measurer.create().measure(before.volume(LINES), Eyes.atrophyOf(before));
        Change change =
                Measurer.compare(earlier, Measurer.create().measure(after.volume(LINES), Eyes.atrophyOf(after)));

        double area = value(earlier.figures().lesion(Biomarker.GA).areaMm2());
        Rates rates = change.rates(731);
        assertThat(value(rates.atrophyMm2PerYear())).isCloseTo(area * (1.25 * 1.25 - 1) / 2, withinPercentage(10));
        assertThat(value(rates.atrophySqrtMmPerYear())).isCloseTo(Math.sqrt(area) * 0.25 / 2, withinPercentage(10));
        assertThat(change.rates(3).atrophyMm2PerYear().isMeasured()).isFalse();
        assertThat(earlier.bScans().get(LINES / 2).coverage(Layer.RPE))
                .isCloseTo(before.boundaries(LINES / 2, LINES).coverage(Layer.RPE), within(0.02));
    }

    @Test
    void anotherEyeIsRefused() {
        OctVolume other = SyntheticRetina.of(2, Biomarker.DRUSEN).withVessels().volume(LINES);
        assertThatThrownBy(() -> Measurer.compare(FIRST, measure(other, Laterality.OD)))
                .isInstanceOf(UnsupportedInputException.class)
                .hasMessageContaining("do not register");
        assertThatThrownBy(() -> Measurer.compare(FIRST, measure(EYE.volume(13, 256, 248), Laterality.OS)))
                .hasMessageContaining("one of a left");
        assertThatThrownBy(() -> Measurer.compare(FIRST, measure(EYE.volume(1), Laterality.OD)))
                .hasMessageContaining("not a raster");
    }

    private static Measurements measure(OctVolume volume, Laterality eye) {
        return Measurer.create().measure(volume.assuming(Spacing.UNKNOWN, null, eye));
    }

    private static OctVolume noisier(OctVolume volume) {
        SplittableRandom random = new SplittableRandom(1);
        List<BScan> bScans = volume.bScans().stream()
                .map(bScan -> {
                    byte[] pixels = bScan.image().toArray();
                    for (int at = 0; at < pixels.length; at++) {
                        pixels[at] = (byte) Math.max(0, Math.min(235, (pixels[at] & 0xFF) + random.nextInt(51) - 25));
                    }
                    return BScan.of(GreyImage.adopt(bScan.width(), bScan.height(), pixels), bScan.spacing());
                })
                .toList();
        return volume.toBuilder(bScans).build();
    }
}
