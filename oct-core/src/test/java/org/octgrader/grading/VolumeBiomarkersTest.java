package org.octgrader.grading;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import java.util.List;
import org.junit.jupiter.api.Test;
import org.octgrader.testing.Gradings;

class VolumeBiomarkersTest {
    private final VolumeBiomarkers volume = Gradings.withFluid().biomarkers();

    @Test
    void tellsNoneFoundFromNotAssessed() {
        assertThat(volume.bScansWith(Biomarker.SRF)).hasValue(List.of(2, 3));
        assertThat(volume.bScansWith(Biomarker.ERM)).hasValue(List.of());
        assertThat(volume.bScansWith(Biomarker.GA)).isEmpty();
        assertThat(volume.count(Biomarker.GA)).isEmpty();
        assertThat(volume)
                .hasToString(
                        "4 of 5 B-scans graded: SRF in 2, DRUSEN in 2, HEALTHY in 2; not assessed: [RPD, GA, ORA]");
    }

    @Test
    void theDukeScoreSaysWhatItLacks() {
        DukeScore score = volume.dukeScore().orElseThrow();
        assertThat(score.sum()).isCloseTo(4 * 0.95 + 16 * 0.01, within(1e-12));
        assertThat(score.meanPerBScan()).isCloseTo(score.sum() / 4, within(1e-12));
        assertThat(score.calls()).isEqualTo(4);
        assertThat(score.notAssessed()).containsExactly(Biomarker.RPD);
        assertThat(score.ungradableBScans()).isEqualTo(1);
        assertThat(volume.dukeDrusenScore().orElseThrow().sum()).isCloseTo(1.92, within(1e-12));
    }

    @Test
    void anUngradableVolumeHasNoScoreAndNoClass() {
        VolumeBiomarkers blinks = new VolumeBiomarkers(List.of(Gradings.BLINK, Gradings.BLINK));
        assertThat(blinks.dukeScore()).isEmpty();
        assertThat(blinks.qualityIndex()).isEmpty();
        assertThat(blinks.notAssessed()).isEqualTo(Biomarker.ALL);
        assertThat(Gradings.BLINK.kermanyClass(KermanyTree.AMENDED)).isEmpty();
        assertThat(Gradings.BLINK.hasNoLesion()).isFalse();
    }

    @Test
    void flagsHealthyCalledTogetherWithALesion() {
        assertThat(Gradings.showing(0.8, Biomarker.HEALTHY, Biomarker.HF).contradictsItself())
                .isTrue();
        assertThat(Gradings.HEALTHY.contradictsItself()).isFalse();
        assertThat(Gradings.HEALTHY.hasNoLesion()).isTrue();
    }
}
