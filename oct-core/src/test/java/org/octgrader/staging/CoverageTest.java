package org.octgrader.staging;

import static org.assertj.core.api.Assertions.assertThat;
import static org.octgrader.staging.StageFinding.MA;
import static org.octgrader.staging.StageFinding.MNV;
import static org.octgrader.staging.StageFinding.NORMAL;
import static org.octgrader.testing.Gradings.BLINK;
import static org.octgrader.testing.Gradings.HEALTHY;
import static org.octgrader.testing.Gradings.findings;
import static org.octgrader.testing.Gradings.showing;
import static org.octgrader.testing.Gradings.volume;

import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.constraints.IntRange;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.octgrader.grading.BScanGrade;
import org.octgrader.grading.Biomarker;
import org.octgrader.grading.VolumeBiomarkers;
import org.octgrader.notice.Notice;
import org.octgrader.notice.NoticeCode;
import org.octgrader.scan.BScan;
import org.octgrader.scan.GreyImage;
import org.octgrader.scan.OctVolume;
import org.octgrader.scan.Spacing;
import org.octgrader.staging.ScreeningPolicy.Outcome;

class CoverageTest {
    @ParameterizedTest
    @CsvSource({
        "49, 0, 0, true", "49, 24, 1, true", "49, 23, 3, false", "49, 19, 2, false", "49, 14, 2, true",
        "49, 13, 3, false", "49, 0, 6, true", "49, 0, 7, false", "25, 12, 1, false", "25, 0, 3, true",
        "25, 0, 8, false", "25, 17, 8, false", "128, 63, 2, true", "128, 63, 3, false", "15, 0, 0, true",
        "14, 0, 0, false"
    })
    void aGapIsJudgedByItsWidthAndPlaceWhetherRefusedOrLost(int count, int from, int missing, boolean sufficient) {
        assertThat(Coverage.of(withGap(volume(count, 0, HEALTHY), from, missing))
                        .isSufficient())
                .isEqualTo(sufficient);
        IntStream kept = IntStream.range(0, count).filter(line -> line < from || line >= from + missing);
        assertThat(ofFile(kept, missing, Spacing.UNKNOWN))
                .returns(sufficient, Coverage::isSufficient)
                .returns(count, Coverage::scanned);
    }

    @Test
    void aLossThatCannotBePlacedCountsAsCentral() {
        assertThat(ofFile(IntStream.range(0, 46), 3, Spacing.UNKNOWN).isSufficient())
                .isTrue();
        assertThat(ofFile(IntStream.range(0, 46).map(i -> -1), 3, Spacing.UNKNOWN)
                        .isSufficient())
                .isFalse();
    }

    @Test
    void aStatedSpacingSaysWhatIsMacula() {
        Spacing wide = Spacing.ofMillimetres(0.01, 0.004, 0.15);
        assertThat(ofFile(IntStream.range(12, 61), 12, wide).isSufficient()).isTrue();
        assertThat(ofFile(IntStream.range(12, 61), 12, Spacing.UNKNOWN).isSufficient())
                .isFalse();
        assertThat(ofFile(IntStream.range(0, 49), 0, Spacing.ofMillimetres(0.01, 0.004, 0.03))
                        .shortfalls())
                .extracting(Notice::code)
                .containsExactly(NoticeCode.NARROW_RASTER);
    }

    @Test
    void manyNarrowGapsAddUp() {
        VolumeBiomarkers eye = volume(49, 0, HEALTHY);
        for (int line = 14; line < 36; line += 3) {
            eye = withGap(eye, line, 1);
        }
        assertThat(Coverage.of(eye).shortfalls()).extracting(Notice::code).containsExactly(NoticeCode.COVERAGE_GAP);
    }

    @Test
    void aRefusedFoveaLeavesNothingConfidentAndNamesItsBScans() {
        Staging staging = stage(volume(49, 3, BLINK), findings(NORMAL));
        assertThat(staging.code()).isEqualTo(StageReason.TOO_LITTLE_COVERAGE);
        assertThat(staging.reason()).contains("3 of 49 B-scans at the fovea");
        assertThat(staging.doubts()).singleElement().returns(List.of(23, 24, 25), Notice::bScans);
        assertThat(staging.findings().values()).noneMatch(VolumeFinding::isConfident);
    }

    @ParameterizedTest
    @CsvSource({"GA, GEOGRAPHIC_ATROPHY", "FPED, UNCLASSIFIED"})
    void aLesionStandsOnPartOfAVolumeButWithoutFluidDoesNot(Biomarker lesion, Stage stage) {
        VolumeBiomarkers eye = volume(49, 5, showing(0.95, lesion));
        Map<StageFinding, VolumeFinding> findings = lesion == Biomarker.GA ? findings(MA) : findings();
        assertThat(stage(eye, findings).confident()).isTrue();
        Staging partial = stage(withGap(eye, 0, 20), findings);
        assertThat(partial).returns(stage, Staging::stage).returns(false, Staging::confident);
        assertThat(partial.reason()).doesNotContain("without fluid");
        assertThat(partial.findings().get(MNV).doubts()).containsExactly(NoticeCode.TOO_FEW_BSCANS);
        assertThat(ScreeningPolicy.PUBLISHED.screen(partial, MNV)).isEqualTo(Outcome.INDETERMINATE);
        findings.remove(MNV);
        assertThat(stage(eye, findings).confident()).isFalse();
    }

    @Test
    void onlyNeovascularIsConfidentOnPartOfAVolume() {
        VolumeBiomarkers wet = withGap(volume(49, 5, showing(0.95, Biomarker.SRF, Biomarker.FPED)), 0, 20);
        assertThat(stage(wet, findings(MNV)).confident()).isTrue();
        Staging oedema = stage(withGap(volume(49, 5, showing(0.95, Biomarker.IRC)), 0, 20), findings(MNV));
        assertThat(oedema.confident()).isFalse();
        assertThat(oedema.findings().get(MNV).isConfident()).isTrue();
        assertThat(ScreeningPolicy.PUBLISHED.screen(oedema, MNV)).isEqualTo(Outcome.POSITIVE);
    }

    @Test
    void fluidIsNotConfidentlyAbsentWhereBScansShowIt() {
        Staging staging =
                stage(volume(49, 4, showing(0.7, Biomarker.IRF, Biomarker.DRUSEN)), findings(StageFinding.DRUSEN));
        assertThat(staging.findings().get(MNV).doubts()).containsExactly(NoticeCode.HINT_OF_FLUID);
        assertThat(staging.findings().get(StageFinding.DRUSEN).isConfident()).isTrue();
    }

    @Property(seed = "5", tries = 300)
    void losingAnotherBScanNeverRestoresCoverage(
            @ForAll @IntRange(min = 5, max = 200) int count,
            @ForAll @IntRange(max = 199) int from,
            @ForAll @IntRange(max = 12) int missing,
            @ForAll @IntRange(max = 199) int other) {
        VolumeBiomarkers eye = withGap(volume(count, 0, HEALTHY), from % count, missing);
        assertThat(Coverage.of(eye).isSufficient()
                        || !Coverage.of(withGap(eye, other % count, 1)).isSufficient())
                .isTrue();
    }

    private static Coverage ofFile(IntStream numbers, int lost, Spacing spacing) {
        GreyImage pixel = GreyImage.adopt(1, 1, new byte[1]);
        List<BScan> scans = numbers.mapToObj(number -> BScan.builder(pixel)
                        .numberInFile(number)
                        .spacing(spacing)
                        .build())
                .toList();
        return Coverage.of(
                OctVolume.builder(scans).lostBScans(lost).build(), volume(scans.size(), 0, HEALTHY), List.of());
    }

    private static VolumeBiomarkers withGap(VolumeBiomarkers eye, int from, int missing) {
        List<BScanGrade> grades = new ArrayList<>(eye.bScans());
        Collections.fill(grades.subList(from, Math.min(grades.size(), from + missing)), BLINK);
        return new VolumeBiomarkers(grades);
    }

    private static Staging stage(VolumeBiomarkers eye, Map<StageFinding, VolumeFinding> findings) {
        return new StageRules(eye, findings, Coverage.of(eye), List.of(), false).stage(List.of(), "");
    }
}
