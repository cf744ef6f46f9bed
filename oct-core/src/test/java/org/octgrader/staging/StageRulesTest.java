package org.octgrader.staging;

import static org.assertj.core.api.Assertions.assertThat;
import static org.octgrader.staging.StageFinding.DRUSEN;
import static org.octgrader.staging.StageFinding.MA;
import static org.octgrader.staging.StageFinding.MNV;
import static org.octgrader.staging.StageFinding.NORMAL;
import static org.octgrader.testing.Gradings.BLINK;
import static org.octgrader.testing.Gradings.HEALTHY;
import static org.octgrader.testing.Gradings.finding;
import static org.octgrader.testing.Gradings.findings;
import static org.octgrader.testing.Gradings.showing;
import static org.octgrader.testing.Gradings.volume;

import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalDouble;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;
import org.octgrader.grading.BScanGrade;
import org.octgrader.grading.Biomarker;
import org.octgrader.grading.Finding;
import org.octgrader.grading.Label;
import org.octgrader.grading.VolumeBiomarkers;
import org.octgrader.notice.Notice;
import org.octgrader.notice.NoticeCode;
import org.octgrader.staging.ScreeningPolicy.Outcome;

class StageRulesTest {
    private static final VolumeBiomarkers HEALTHY_EYE = volume(49, 0, HEALTHY);
    private static final VolumeBiomarkers DRUSEN_EYE = volume(49, 5, showing(0.95, Biomarker.DRUSEN));
    private static final VolumeBiomarkers OEDEMA = volume(49, 5, showing(0.95, Biomarker.IRF));

    @Test
    void carriesWhatWasNotAssessedAndTheEvidence() {
        Staging staging = stage(DRUSEN_EYE, findings(DRUSEN));
        assertThat(staging.confident()).isTrue();
        assertThat(staging).hasToString("early/intermediate; atrophy not assessed (drusen without fluid); unchecked");
        assertThat(staging.lateConfidence()).isEqualTo(Staging.LateConfidence.ONE);
    }

    @Test
    void fluidIsNeovascularOnlyWithASignOfAmdOrWhenAmdIsAssumed() {
        assertThat(stage(OEDEMA, findings(MNV)).stage()).isEqualTo(Stage.FLUID_CAUSE_UNKNOWN);
        assertThat(stage(volume(49, 5, showing(0.95, Biomarker.SRF, Biomarker.FPED)), findings(MNV))
                        .stage())
                .isEqualTo(Stage.NEOVASCULAR);
        assertThat(new StageRules(OEDEMA, findings(MNV), Coverage.of(OEDEMA), List.of(), true)
                        .stage(List.of(), "")
                        .stage())
                .isEqualTo(Stage.NEOVASCULAR);
    }

    @Test
    void aLabelOfOnesOwnRulesOutNormal() {
        BScanGrade hole = BScanGrade.of(
                Map.of(Label.of("HOLE"), Finding.of(0.95, 0.5), Biomarker.HEALTHY, Finding.of(0.9, 0.5)),
                Optional.empty(),
                OptionalDouble.empty());

        Staging staging = stage(volume(49, 5, hole), findings(StageFinding.NORMAL));

        assertThat(staging.stage()).isEqualTo(Stage.UNCLASSIFIED);
        assertThat(staging.reason()).startsWith("HOLE");
        assertThat(hole.contradictsItself()).isTrue();
    }

    @Test
    void fluidOutranksAtrophyWhichOutranksDrusen() {
        VolumeBiomarkers dry = volume(49, 5, showing(0.95, Biomarker.GA, Biomarker.DRUSEN));
        VolumeBiomarkers wet = volume(49, 5, showing(0.95, Biomarker.GA, Biomarker.DRUSEN, Biomarker.SRF));
        assertThat(stage(dry, findings(MA, DRUSEN)).stage()).isEqualTo(Stage.GEOGRAPHIC_ATROPHY);
        assertThat(stage(wet, findings(MNV, MA, DRUSEN)).stage()).isEqualTo(Stage.NEOVASCULAR);
        assertThat(stage(wet, findings(MNV, MA, DRUSEN)).lateConfidence()).isEqualTo(Staging.LateConfidence.BOTH);
    }

    @Test
    void aDryFibrovascularPedIsUnclassifiedEvenWithDrusen() {
        Staging staging = stage(volume(49, 4, showing(0.95, Biomarker.FPED, Biomarker.DRUSEN)), findings(DRUSEN));
        assertThat(staging.stage()).isEqualTo(Stage.UNCLASSIFIED);
        assertThat(staging.reason()).contains("fibrovascular PED without fluid");
        assertThat(staging.confident()).isTrue();
        Map<Biomarker, Finding> faintFluid =
                new EnumMap<>(showing(0.95, Biomarker.FPED).findings());
        faintFluid.put(Biomarker.SRF, Finding.of(0.7, 0.5));
        BScanGrade damp = new BScanGrade(faintFluid, Optional.empty(), OptionalDouble.empty());
        assertThat(stage(volume(49, 4, damp), findings()).confident()).isFalse();
    }

    @ParameterizedTest
    @EnumSource(names = "HEALTHY", mode = EnumSource.Mode.EXCLUDE)
    void anyConfidentLesionRulesOutNormal(Biomarker lesion) {
        assertThat(stage(volume(128, 1, showing(0.95, lesion)), findings(NORMAL))
                        .stage())
                .isEqualTo(Stage.INDETERMINATE);
        assertThat(stage(volume(128, 3, showing(0.95, lesion)), findings(NORMAL))
                        .stage())
                .isIn(Stage.UNCLASSIFIED, Stage.INDETERMINATE);
    }

    @Test
    void oneNoisySliceNeverMakesAHealthyVolumeDiseased() {
        assertThat(stage(volume(128, 1, showing(0.6, Biomarker.SRF)), findings(NORMAL))
                        .stage())
                .isEqualTo(Stage.NORMAL);
        assertThat(stage(volume(128, 1, showing(0.99, Biomarker.SRF)), findings(MNV))
                        .stage())
                .isEqualTo(Stage.INDETERMINATE);
        assertThat(stage(volume(128, 1, showing(0.99, Biomarker.DRUSEN)), findings(DRUSEN))
                        .stage())
                .isEqualTo(Stage.INDETERMINATE);
        assertThat(stage(volume(128, 1, showing(0.5)), findings()).stage()).isEqualTo(Stage.INDETERMINATE);
        assertThat(stage(volume(128, 100, showing(0.5)), findings()).stage()).isEqualTo(Stage.UNCLASSIFIED);
    }

    @Test
    void normalAndEarlyNeedTheCentreButFluidStandsOnPartOfAVolume() {
        assertThat(stage(volume(15, 0, HEALTHY), findings(NORMAL)).stage()).isEqualTo(Stage.NORMAL);
        assertThat(stage(volume(14, 0, HEALTHY), findings(NORMAL)).stage()).isEqualTo(Stage.INDETERMINATE);
        assertThat(stage(volume(49, 5, BLINK), findings(NORMAL)).stage()).isEqualTo(Stage.INDETERMINATE);
        assertThat(stage(volume(3, 3, showing(0.95, Biomarker.IRC)), findings(MNV))
                        .stage())
                .isEqualTo(Stage.FLUID_CAUSE_UNKNOWN);
    }

    @Test
    void aLoneBScanHasNoStageAndNothingGradableIsUngradable() {
        assertThat(stage(volume(1, 0, HEALTHY), Map.of()).reason()).contains("lone B-scan");
        assertThat(stage(volume(9, 9, BLINK), Map.of()).stage()).isEqualTo(Stage.UNGRADABLE);
    }

    @Test
    void eachDoubtTakesAwayConfidence() {
        assertThat(stage(HEALTHY_EYE, findings(NORMAL)).confident()).isTrue();
        Map<StageFinding, VolumeFinding> findings = findings(NORMAL);
        findings.put(MNV, finding(0.3));
        assertThat(stage(HEALTHY_EYE, findings))
                .returns(false, Staging::confident)
                .asString()
                .contains("margin is low for fluid");
        findings.put(MNV, finding(0.01, 0.01, 0.99));
        assertThat(stage(HEALTHY_EYE, findings))
                .returns(false, Staging::confident)
                .asString()
                .contains("runs disagree");
        assertThat(new StageRules(
                                HEALTHY_EYE,
                                findings(NORMAL),
                                Coverage.of(HEALTHY_EYE),
                                List.of(new Notice(NoticeCode.UNUSUAL_PATTERN, "radial")),
                                false)
                        .stage(List.of(), "")
                        .confident())
                .isFalse();
        assertThat(stage(DRUSEN_EYE, findings(DRUSEN, NORMAL)).confident()).isFalse();
    }

    @Test
    void screeningMakesAWeakPositiveIndeterminateAndNeverNegative() {
        Map<StageFinding, VolumeFinding> weak = findings();
        weak.put(MNV, finding(0.79));
        assertThat(ScreeningPolicy.PUBLISHED.screen(stage(OEDEMA, weak), MNV)).isEqualTo(Outcome.INDETERMINATE);
        assertThat(ScreeningPolicy.PUBLISHED.screen(stage(OEDEMA, findings(MNV)), MNV))
                .isEqualTo(Outcome.POSITIVE);
        assertThat(ScreeningPolicy.PUBLISHED.screen(stage(HEALTHY_EYE, findings(NORMAL)), MNV))
                .isEqualTo(Outcome.NEGATIVE);
        assertThat(ScreeningPolicy.PUBLISHED.screen(stage(HEALTHY_EYE, findings(NORMAL)), MA))
                .isEqualTo(Outcome.NOT_ASSESSED);
    }

    private static Staging stage(VolumeBiomarkers biomarkers, Map<StageFinding, VolumeFinding> findings) {
        return new StageRules(biomarkers, findings, Coverage.of(biomarkers), List.of(), false)
                .stage(List.of(), "unchecked");
    }
}
