package org.octgrader.cohort;

import static org.assertj.core.api.Assertions.assertThat;
import static org.octgrader.grading.Biomarker.DRUSEN;
import static org.octgrader.grading.Biomarker.FPED;
import static org.octgrader.grading.Biomarker.IRC;
import static org.octgrader.scan.Laterality.OD;
import static org.octgrader.testing.Gradings.showing;

import com.fasterxml.jackson.databind.JsonNode;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Collections;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalDouble;
import org.junit.jupiter.api.Test;
import org.octgrader.grading.BScanGrade;
import org.octgrader.grading.Biomarker;
import org.octgrader.grading.Finding;
import org.octgrader.grading.Label;
import org.octgrader.grading.VolumeBiomarkers;
import org.octgrader.io.testing.TestScans;
import org.octgrader.io.testing.VolFiles;
import org.octgrader.result.Grader;
import org.octgrader.result.Grading;
import org.octgrader.scan.BScan;
import org.octgrader.scan.OctVolume;
import org.octgrader.scan.Spacing;
import org.octgrader.staging.Coverage;
import org.octgrader.staging.StageFinding;
import org.octgrader.staging.StageRules;
import org.octgrader.staging.VolumeFinding;
import org.octgrader.testing.Gradings;

/** What a reviewer is pointed at, with made-up grades that go through the real staging rules. */
class ReviewTest extends ArchiveFixture {
    @Test
    void aCaseOfFluidShowsItsFluidWhicheverFindingIsLeastSure() throws IOException {
        Map<StageFinding, VolumeFinding> findings = Gradings.findings();
        findings.put(StageFinding.MNV, Gradings.finding(0.8));
        findings.put(StageFinding.DRUSEN, Gradings.finding(0.49));
        grade(grading(25, Map.of(3, showing(0.95, IRC), 4, showing(0.99, IRC)), findings));

        assertThat(archive.rows("review", "finding", "bscans")).containsExactly("MNV|4 3");
        assertThat(archive.rows("review", "claim").get(0)).startsWith("fluid of unknown cause");
        assertThat(archive.rows("volumes", "reason_code", "doubt_codes"))
                .containsExactly("FLUID_WITHOUT_AMD|LOW_MARGIN");
    }

    @Test
    void aDoubtAboutAPedShowsTheStrongestOneFirst() throws IOException {
        Map<Integer, BScanGrade> lesions =
                Map.of(2, showing(0.6, FPED), 20, showing(0.85, FPED), 11, showing(1, DRUSEN), 12, showing(1, DRUSEN));
        grade(grading(25, lesions, Gradings.findings(StageFinding.DRUSEN)));
        assertThat(archive.rows("review", "finding", "bscans")).containsExactly("FPED|20 12 2");
    }

    @Test
    void fluidOnALoneBScanIsReviewedAndNamedInItsEyesRow() throws IOException {
        grade(grading(1, Map.of(0, showing(1, IRC)), Map.of()));
        assertThat(archive.rows("review", "claim", "priority")).containsExactly("Found: intraretinal cysts|0");
        assertThat(archive.page().at("/rows/0/4").asText())
                .contains("fluid seen")
                .doesNotContain("not assessed");
    }

    @Test
    void aLoneBScanThatShowsNothingIsNotReviewed() throws IOException {
        grade(grading(1, Map.of(), Map.of()));
        assertThat(archive.rows("review", "claim")).isEmpty();
    }

    @Test
    void aLabelOfAGroupsOwnHasItsColumns() throws IOException {
        Map<Label, Finding> own = Map.of(Label.of("SHRM"), Finding.of(0.75, 0.5));
        grade(grading(1, Map.of(0, BScanGrade.of(own, Optional.empty(), OptionalDouble.empty())), Map.of()));
        assertThat(archive.rows("volumes", "SHRM_bscans")).containsExactly("1");
        assertThat(archive.rows("bscans", "SHRM")).containsExactly("0.75000000");
        assertThat(archive.rows("review", "finding")).containsExactly("SHRM");
    }

    @Test
    void anOnsetOfAtrophyIsShownBesideTheSamePlaceBeforeInAnotherRaster() throws IOException {
        // B-scan 8 of the later raster lies 0.8 mm from its centre, as does B-scan 16 of the earlier, denser one.
        archive.write("before.vol", VolFiles.write(raster(49, 0.1, "2020-01-01")));
        archive.write("after.vol", VolFiles.write(raster(25, 0.2, "2021-01-01")));
        Map<StageFinding, VolumeFinding> early = new EnumMap<>(Gradings.findings(StageFinding.DRUSEN));
        early.put(StageFinding.MA, Gradings.finding(0.02));
        Grading before = grading(49, Map.of(40, showing(1, DRUSEN), 41, showing(1, DRUSEN)), early);
        Grading after = grading(
                25,
                Map.of(8, showing(1, Biomarker.GA), 9, showing(0.95, Biomarker.GA)),
                Gradings.findings(StageFinding.MA));
        run(volume -> volume.bScans().size() == 49 ? before : after);

        assertThat(archive.rows("eyes", "stage", "geographic_atrophy_after", "geographic_atrophy_by"))
                .containsExactly("GEOGRAPHIC_ATROPHY|2020-01-01|2021-01-01");
        JsonNode conversion = archive.page().at("/cohort/conversions/first/0");
        assertThat(conversion.at("/scan/looks").findValuesAsText("bscan")).containsExactly("8", "9");
        assertThat(conversion.at("/before/looks").findValuesAsText("bscan")).containsExactly("16", "18");
        assertThat(conversion.at("/before/looks/0/words").asText()).isEqualTo("same place");
    }

    private static OctVolume raster(int bScans, double millimetresApart, String date) {
        OctVolume eye = Archives.volume('N', "A1", OD, date);
        Spacing spacing = Spacing.ofMillimetres(0.1, 0.03, millimetresApart);
        return eye.toBuilder(TestScans.volume(bScans, 48, 64).bScans().stream()
                        .map(scan -> BScan.of(scan.image(), spacing))
                        .toList())
                .build();
    }

    private static Grading grading(
            int bScans, Map<Integer, BScanGrade> lesions, Map<StageFinding, VolumeFinding> findings) {
        List<BScanGrade> grades = new ArrayList<>(Collections.nCopies(bScans, Gradings.HEALTHY));
        lesions.forEach(grades::set);
        VolumeBiomarkers biomarkers = new VolumeBiomarkers(grades);
        StageRules rules = new StageRules(biomarkers, findings, Coverage.of(biomarkers), List.of(), false);
        return new Grading(0, biomarkers, rules.stage(List.of(), "none"), List.of(), Archives.PROVENANCE);
    }

    private void grade(Grading result) throws IOException {
        archive.e2e("scan.e2e", 'N');
        run(volume -> result);
    }

    private void run(Grader grader) throws IOException {
        archive.named().grade(grader, Archives.PROVENANCE);
    }
}
