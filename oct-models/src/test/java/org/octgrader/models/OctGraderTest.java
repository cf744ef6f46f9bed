package org.octgrader.models;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;

import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.Test;
import org.octgrader.bundle.Bundle;
import org.octgrader.bundle.Manifest;
import org.octgrader.bundle.StagerModel;
import org.octgrader.grading.ActivationMaps;
import org.octgrader.grading.BScanGrade;
import org.octgrader.grading.Biomarker;
import org.octgrader.inference.Device;
import org.octgrader.inference.OctGrader;
import org.octgrader.inference.Precision;
import org.octgrader.notice.NoticeCode;
import org.octgrader.quality.Ungradable;
import org.octgrader.result.Grading;
import org.octgrader.scan.BScan;
import org.octgrader.scan.OctVolume;
import org.octgrader.scan.ScanPattern;
import org.octgrader.scan.Spacing;
import org.octgrader.scan.Vendor;
import org.octgrader.staging.Stage;
import org.octgrader.staging.StageFinding;
import org.octgrader.staging.Staging;
import org.octgrader.synthetic.SyntheticRetina;
import org.octgrader.testing.Pictures;

class OctGraderTest {
    private static final OctGrader GRADER = OctGrader.create();
    private static final OctVolume WET =
            SyntheticRetina.of(1, Biomarker.SRF, Biomarker.DRUSEN).volume(19);

    @AfterAll
    static void close() {
        GRADER.close();
    }

    @Test
    void theEmbeddedBundleIsWholeAndSmall() {
        Bundle bundle = GRADER.bundle();
        assertThat(bundle.fileNames().stream()
                        .mapToLong(name -> bundle.file(name).length)
                        .sum())
                .isLessThan(15_000_000);
        assertThat(bundle.manifest().biomarkers().members()).hasSizeGreaterThanOrEqualTo(3);
        assertThat(bundle.manifest().biomarkers().outputs()).allMatch(output -> output.evidence() != null);
        assertThat(GRADER.provenance().precision()).isEqualTo("int8");
        assertThat(GRADER.diagnostics().toString()).contains("pass their self-test", "no CUDA provider", "OpenCV: ");
    }

    @Test
    void assessesEverythingAndSaysWhatItRestsOn() {
        Grading result = GRADER.grade(WET);
        assertThat(result.notAssessed()).isEmpty();
        assertThat(result.toString()).contains("has seen no real volume");
        assertThat(result.provenance().evidence()).contains("model-labelled");
        assertThat(result.biomarkers().bScansWith(Biomarker.SRF).orElseThrow())
                .contains(9)
                .doesNotContain(0, 18);
    }

    @Test
    void subretinalFluidCountsWithoutItsUsualCompanions() {
        assertThat(GRADER.grade(WET).staging().stage()).isEqualTo(Stage.NEOVASCULAR);
        assertThat(GRADER.grade(SyntheticRetina.of(2, Biomarker.SRF).volume(19))
                        .staging()
                        .stage())
                .isEqualTo(Stage.FLUID_CAUSE_UNKNOWN);
    }

    @Test
    void atrophyIsStagedAndLiesWhereItWasDrawn() {
        Grading result = GRADER.grade(SyntheticRetina.of(1, Biomarker.GA).volume(25));

        assertThat(result.staging().stage()).isEqualTo(Stage.GEOGRAPHIC_ATROPHY);
        BScanGrade central = result.biomarkers().bScans().get(12);
        assertThat(central.finding(Biomarker.FPED).isPresent()).isFalse();
        assertThat(central.finding(Biomarker.GA).extents().orElseThrow())
                .anyMatch(extent -> extent.width() > 0.15)
                .noneMatch(extent -> extent.contains(0.03) || extent.contains(0.97));
    }

    @Test
    void aDenseRasterCanBeConfidentAndOneBeyondTheStagersRangeCannot() {
        assertThat(stageAs(ScanPattern.RASTER, 145, 6, 6).confident()).isTrue();
        StagerModel stager = GRADER.bundle().manifest().stager();
        assertThat(List.of(stager.leastSlices(), stager.mostSlices())).containsExactly(5, 512);
        assertThat(GRADER.grade(SyntheticRetina.of(1, Biomarker.SRF).volume(4))
                        .staging()
                        .doubts())
                .anyMatch(doubt -> doubt.code() == NoticeCode.UNUSUAL_BSCAN_COUNT);
    }

    @Test
    void theRunsDifferAndTheSeedAloneDecidesThem() {
        Grading result = GRADER.grade(WET);
        assertThat(result.staging().findings().values())
                .allSatisfy(finding ->
                        assertThat(finding.runs().probabilities()).hasSize(10).doesNotHaveDuplicates());
        try (OctGrader alone = OctGrader.builder().threads(1).build();
                OctGrader reseeded = OctGrader.builder().seed(5).build()) {
            assertThat(alone.grade(WET)).isEqualTo(result);
            assertThat(reseeded.grade(WET).staging().finding(StageFinding.MNV))
                    .isNotEqualTo(result.staging().finding(StageFinding.MNV));
        }
    }

    @Test
    void aLoneBScanHasNoStageAndABlankOneNoFindings() {
        Grading lone = GRADER.grade(WET.bScans().get(9));
        assertThat(lone.staging().stage()).isEqualTo(Stage.INDETERMINATE);
        assertThat(lone.staging().findings()).isEmpty();
        Grading blank = GRADER.grade(BScan.of(Pictures.draw(512, 496, (x, y) -> 7)));
        assertThat(blank.staging().stage()).isEqualTo(Stage.UNGRADABLE);
        assertThat(blank.biomarkers().bScans().get(0).ungradable()).hasValue(Ungradable.LOW_SIGNAL);
        assertThat(blank.biomarkers().notAssessed()).isEqualTo(Biomarker.ALL);
    }

    @Test
    void anotherMakeOfDeviceIsAWarningAndNeverConfident() {
        Grading result = GRADER.grade(
                OctVolume.builder(WET.bScans()).vendor(Vendor.TOPCON).build());
        assertThat(result.warnings()).anyMatch(warning -> warning.contains("TOPCON"));
        assertThat(result.staging().confident()).isFalse();
    }

    @Test
    void aScanOfAnotherShapeThanTheBundleKnowsIsNeverConfident() {
        assertThat(stageAs(ScanPattern.RASTER, 19, 6, 6).confident()).isTrue();
        Map.of(
                        "is radial", stageAs(ScanPattern.RADIAL, 19, 6, 6),
                        "repeats one line", stageAs(ScanPattern.LINE, 19, 6, 6),
                        "12.0 mm wide", stageAs(ScanPattern.RASTER, 19, 12, 6),
                        "only 1.4 mm", stageAs(ScanPattern.RASTER, 19, 6, 1.4))
                .forEach((cause, staging) -> {
                    assertThat(staging.confident()).isFalse();
                    assertThat(staging.reason()).contains(cause);
                });
    }

    private static Staging stageAs(ScanPattern pattern, int count, double wideMm, double spanMm) {
        OctVolume healthy = SyntheticRetina.of(1).volume(count);
        Spacing spacing = Spacing.ofMillimetres(
                wideMm / healthy.width(),
                healthy.spacing().depth().millimetres().orElseThrow(),
                spanMm / (count - 1));
        List<BScan> scans = healthy.bScans().stream()
                .map(scan -> BScan.of(scan.image(), spacing))
                .toList();
        return GRADER.grade(OctVolume.builder(scans)
                        .pattern(pattern)
                        .vendor(Vendor.HEIDELBERG)
                        .build())
                .staging();
    }

    @Test
    void theFluidMapPeaksOnTheDrawnFluid() {
        BScan wet = SyntheticRetina.of(4, Biomarker.SRF).bScan();
        BScan dry = SyntheticRetina.of(4).bScan();
        ActivationMaps maps = GRADER.activationMaps(wet);
        assertThat(maps.of(Biomarker.GA).orElseThrow().toArray()).containsOnly(0);
        byte[] map = maps.of(Biomarker.SRF).orElseThrow().toArray();
        int peak =
                IntStream.range(0, map.length).reduce(0, (best, i) -> (map[i] & 0xFF) > (map[best] & 0xFF) ? i : best);
        // The two drawings share their speckle, so they differ only where the fluid lifts the retina.
        assertThat(IntStream.range(0, 41 * 41).map(near -> peak + (near / 41 - 20) * 512 + near % 41 - 20))
                .anyMatch(i -> dry.image().get(i % 512, i / 512) - wet.image().get(i % 512, i / 512) > 100);
    }

    @Test
    void fastModeMakesTheSameCallsOnAClearCaseAndIsRecorded() {
        try (OctGrader fast = OctGrader.builder().fast(true).build()) {
            Grading quick = fast.grade(WET);
            Grading exact = GRADER.grade(WET);
            assertThat(quick.provenance().fast()).isTrue();
            assertThat(quick.biomarkers()).isNotEqualTo(exact.biomarkers());
            assertThat(quick.biomarkers().bScansWith(Biomarker.SRF))
                    .isEqualTo(exact.biomarkers().bScansWith(Biomarker.SRF));
        }
    }

    @Test
    void fastModeRunsEveryMemberWhereAFindingHangsInTheBalance() {
        double amidTheRuns;
        try (OctGrader fast = OctGrader.builder().fast(true).build()) {
            amidTheRuns = fast.grade(WET)
                    .staging()
                    .findings()
                    .get(StageFinding.MNV)
                    .runs()
                    .mean();
        }
        Manifest manifest = GRADER.bundle().manifest();
        StagerModel stager = manifest.stager();
        StagerModel.Classifier fluid = new StagerModel.Classifier(
                StageFinding.MNV, stager.classifiers().get(0).graph(), amidTheRuns, 0.6, null);
        Bundle undecided = GRADER.bundle()
                .with(
                        manifest.withStager(new StagerModel(
                                stager.kind(), null, null, List.of(fluid), stager.dropout(), 19, 128, "")),
                        Map.of());
        List<Integer> progress = new ArrayList<>();
        try (OctGrader fast = OctGrader.builder().bundle(undecided).fast(true).build()) {
            assertThat(fast.grade(WET, (done, total) -> progress.add(done)).biomarkers())
                    .isEqualTo(GRADER.grade(WET).biomarkers());
        }
        assertThat(progress).hasSameSizeAs(WET.bScans());
    }

    @Test
    void int8IsRefusedOnCuda() {
        assertThatIllegalArgumentException()
                .isThrownBy(() -> OctGrader.builder().precision(Precision.INT8).device(Device.cuda(0)));
    }
}
