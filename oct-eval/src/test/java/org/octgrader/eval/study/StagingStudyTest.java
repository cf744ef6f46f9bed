package org.octgrader.eval.study;

import static org.assertj.core.api.Assertions.assertThat;
import static org.octgrader.staging.StageFinding.MA;
import static org.octgrader.staging.StageFinding.MNV;
import static org.octgrader.staging.StageFinding.NORMAL;

import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.octgrader.eval.metrics.BinaryConfusion;
import org.octgrader.eval.metrics.HeldOutThreshold;
import org.octgrader.eval.study.StagedVolume.Prediction;
import org.octgrader.staging.ScreeningPolicy;

/** The expected counts are read off the five volumes below. */
class StagingStudyTest {
    private static final List<StagedVolume> VOLUMES = List.of(
            volume("both confident, right", 0.99, 0.01, true, 20),
            volume("one confident, right", 0.95, 0.30, true, 13),
            volume("one confident, right", 0.20, 0.01, false, 12),
            volume("neither confident, wrong", 0.60, 0.40, false, 0),
            volume("neither confident, wrong", 0.35, 0.40, true, 1));

    @Test
    void comparesRulesForLateWithTheirCoverage() {
        StagingStudy study = StagingStudy.of(VOLUMES);

        assertThat(study.late())
                .containsEntry(LateRule.MODEL, covered(2, 1, 1, 1))
                .containsEntry(LateRule.MODEL_ONE_CONFIDENT, covered(2, 0, 0, 1))
                .containsEntry(LateRule.MODEL_BOTH_CONFIDENT, covered(1, 0, 0, 0))
                .containsEntry(LateRule.ANY_B_SCAN, covered(3, 1, 0, 1))
                .containsEntry(LateRule.TEN_PERCENT, covered(2, 0, 1, 2))
                .containsEntry(LateRule.FIFTEEN_PERCENT, covered(1, 0, 2, 2))
                .containsEntry(LateRule.CENTRAL_B_SCAN, covered(0, 0, 3, 2))
                .containsEntry(LateRule.CENTRAL_B_SCAN_TRUTH, covered(3, 0, 0, 2));
        assertThat(study.percentageSweep()).hasSize(101).containsEntry(9, new BinaryConfusion(2, 1, 1, 1));
    }

    @Test
    void aMarginThresholdMustKeepEnoughVolumes() {
        MarginStudy margins = StagingStudy.of(VOLUMES).margins().get(MNV);

        assertThat(margins.test().u()).hasValue(6);
        assertThat(margins.bestThreshold(0.5)).hasValue(0.35);
        assertThat(margins.byThreshold().get(0.35).coverage()).hasValue(0.6);
        assertThat(margins.bestThreshold(1)).hasValue(0);
    }

    @Test
    void givesPpvAloneWhenOnlyPositivesWereGraded() {
        StagingStudy study = StagingStudy.of(List.of(
                VOLUMES.get(0),
                volume("false alarm", 0.9, 0, false, 0),
                VOLUMES.get(3),
                new StagedVolume("ungraded", VOLUMES.get(2).predictions(), Map.of(), List.of(), Optional.empty())));

        Screening fluid = study.screening(ScreeningPolicy.PUBLISHED).get(MNV);

        assertThat(List.of(fluid.flagged(), fluid.indeterminate())).containsExactly(2L, 1L);
        assertThat(fluid.ppv().value()).hasValue(0.5);
        assertThat(study.findings()).isEmpty();
        assertThat(study.late()).isEmpty();
        assertThat(study.percentageSweep()).isEmpty();
    }

    @Test
    void choosesTheDiseaseThresholdOnATenthAndScoresItOnTheRest() {
        List<StagedVolume> volumes = IntStream.range(0, 100)
                .mapToObj(i -> new StagedVolume(
                        "patient " + i,
                        Map.of(NORMAL, prediction(i < 70 ? 0.75 : 0.9)),
                        Map.of(NORMAL, i >= 70),
                        List.of(),
                        Optional.empty()))
                .toList();

        HeldOutThreshold point = StagingStudy.of(volumes).diseaseThreshold().orElseThrow();

        assertThat(point.fitted().threshold()).isEqualTo(0.25);
        assertThat(point.fitted().confusion()).isEqualTo(new BinaryConfusion(7, 0, 0, 3));
        assertThat(point.onRest()).isEqualTo(new BinaryConfusion(63, 0, 0, 27));
    }

    private static CoveredCalls covered(int tp, int fp, int fn, int tn) {
        return new CoveredCalls(new BinaryConfusion(tp, fp, fn, tn), VOLUMES.size());
    }

    private static StagedVolume volume(String name, double fluid, double atrophy, boolean hasFluid, int lateOf128) {
        return new StagedVolume(
                name,
                Map.of(MNV, prediction(fluid), MA, prediction(atrophy)),
                Map.of(MNV, hasFluid, MA, false),
                IntStream.range(0, 128).mapToObj(i -> i < lateOf128).toList(),
                Optional.of(hasFluid));
    }

    private static Prediction prediction(double probability) {
        return Prediction.of(probability, Math.round(100 * Math.abs(2 * probability - 1)) / 100.0, 0.8);
    }
}
