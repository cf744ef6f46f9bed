package org.octgrader.cohort;

import static org.assertj.core.api.Assertions.assertThat;
import static org.octgrader.cohort.Archives.volume;
import static org.octgrader.scan.Laterality.OD;
import static org.octgrader.scan.Laterality.OS;

import com.fasterxml.jackson.databind.JsonNode;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.LocalDate;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import org.octgrader.cohort.report.RetinaPicture;
import org.octgrader.cohort.scan.Screening;
import org.octgrader.io.OctFiles;
import org.octgrader.io.OctImages;
import org.octgrader.io.testing.VolFiles;
import org.octgrader.scan.GreyImage;
import org.octgrader.scan.OctVolume;
import org.octgrader.scan.Patient;
import org.octgrader.scan.Region;
import org.octgrader.staging.Stage;

class ReportTest extends ArchiveFixture {
    @Test
    void findsWhenEachEyeConvertedAndWhereToLook() throws IOException {
        String right = "EEWE";
        String left = "NwNN";
        for (int i = 0; i < 4; i++) {
            String date = "2020-0" + (i + 1) + "-15";
            archive.e2e(i + ".e2e", volume(right.charAt(i), "A1", OD, date), volume(left.charAt(i), "A1", OS, date));
        }

        CohortSummary summary = archive.run(archive.named());

        assertThat(summary.stages())
                .isEqualTo(Map.of(Stage.NORMAL, 3L, Stage.EARLY_INTERMEDIATE, 3L, Stage.NEOVASCULAR, 2L));
        assertThat(archive.rows("eyes", "patient", "eye", "stage", "neovascular_after", "neovascular_by"))
                .containsExactly("A1|OD|NEOVASCULAR|2020-02-15|2020-03-15", "A1|OS|NORMAL||");
        assertThat(archive.rows("review", "kind", "eye", "image_before", "image", "bscans"))
                .containsExactlyInAnyOrder(
                        "CONVERSION|OD|1.e2e|2.e2e|3", "CONVERSION|OS|0.e2e|1.e2e|3", "NOT_CONFIDENT|OS||1.e2e|3");
        JsonNode first = archive.page().at("/cohort/conversions/first/0");
        assertThat(first.get("eye").asText()).isEqualTo("right eye (OD)");
        assertThat(archive.out.resolve(first.at("/scan/looks/0/frame/src").asText()))
                .isNotEmptyFile();
    }

    @Test
    void everyScanHasAReportAndThoseToReviewGetPicturesFirst() throws IOException {
        archive.e2e("a.e2e", volume('N', "A", OD, "2020-01-01"));
        archive.e2e("b.e2e", volume('N', "B", OD, "2020-01-01"));
        Path doubtful = archive.e2e("c.e2e", volume('w', "C", OD, "2020-01-01"));
        archive.run(archive.named());
        assertThat(archive.outputs(".html")).hasSize(1 + 3);
        assertThat(archive.outputs(".jpg")).hasSize(3 * Archives.B_SCANS);

        archive.run(archive.named().picturedScans(1));
        assertThat(archive.outputs(".jpg")).hasSize(Archives.B_SCANS);
        assertThat(archive.page().at("/cohort/doubts").findValues("src")).hasSize(1);

        Files.delete(doubtful);
        archive.run(archive.named().pictures(false));
        assertThat(archive.outputs(".html")).hasSize(1 + 2);
        assertThat(archive.outputs(".jpg")).isEmpty();
    }

    @Test
    void turningPseudonymsOnLeavesNoReportWithAName() throws IOException {
        archive.e2e("Oakeshott.e2e", 'N');
        archive.run(archive.named());
        archive.run(archive.cohort());
        assertThat(archive.outputs(".html"))
                .hasSize(2)
                .allSatisfy(page -> assertThat(page).content().doesNotContain("Oakeshott"));
    }

    @ParameterizedTest
    @ValueSource(booleans = {false, true})
    void aReviewPictureIsOfTheBScanThatWasGraded(boolean oneIsLost) throws IOException {
        byte[] content = VolFiles.write(volume('w', "A1", OD, "2020-01-01"));
        if (oneIsLost) {
            content[new String(content, StandardCharsets.ISO_8859_1).indexOf("HSF-BS-")] = 0;
        }
        OctVolume graded = OctFiles.read(archive.write("scan.vol", content));

        archive.run(archive.named());

        JsonNode shown = archive.page().at("/cohort/doubts/first/0/scan/looks/0");
        assertThat(graded.lostBScans()).isEqualTo(oneIsLost ? 1 : 0);
        GreyImage stored = graded.bScans().get(shown.get("bscan").asInt()).image();
        assertThat(archive.out.resolve(shown.at("/frame/src").asText()))
                .hasBinaryContent(OctImages.toJpeg(
                        RetinaPicture.of(stored, Region.of(stored)).image()));
    }

    @Test
    void aScanOfUnknownOrDisputedOriginIsListedAndInNoTimeline() throws IOException {
        archive.pictures("stack", 'W');
        archive.e2e("anonymous.e2e", volume('W', "Anonymous", OD, "2020-01-01"));
        archive.e2e("one.e2e", volume('N', "7", OD, "2020-01-01"));
        archive.e2e("two.e2e", volume('W', Patient.of("7", "", "", LocalDate.of(1950, 1, 1), null), OD, "2021-01-01"));

        assertThat(archive.run(archive.named()).eyes()).isZero();
        assertThat(archive.rows("unplaced", "image", "reason"))
                .containsExactlyInAnyOrder(
                        "stack|no patient; no eye; no date",
                        "anonymous.e2e|no patient",
                        "one.e2e|the patient id is used with several dates of birth",
                        "two.e2e|the patient id is used with several dates of birth");
    }

    @Test
    void thresholdsChangeTheReportWithoutGradingAgain() throws IOException {
        archive.e2e("dim.e2e", 'N');
        archive.e2e("faint.e2e", '?');
        String[] columns = {"image", "low_quality", "stage", "screened_stage", "MNV_screen"};
        archive.run(archive.named());

        assertThat(archive.rows("volumes", columns))
                .containsExactly(
                        "dim.e2e|false|NORMAL|NORMAL|NEGATIVE",
                        "faint.e2e|false|NEOVASCULAR|INDETERMINATE|INDETERMINATE");

        CohortSummary summary = archive.run(archive.named().leastQuality(5).screening(Screening.policyOf(0.1)));

        assertThat(archive.calls).hasValue(0);
        assertThat(summary.stages()).isEqualTo(Map.of(Stage.NEOVASCULAR, 1L));
        assertThat(archive.rows("volumes", columns))
                .containsExactly("dim.e2e|true|||", "faint.e2e|false|NEOVASCULAR|NEOVASCULAR|POSITIVE");
        assertThat(archive.rows("eyes", "scans")).containsExactly("1");
    }

    @Test
    void thePageHoldsEveryEyeAndOnlyTheHeadOfEachQueue() throws IOException {
        Files.createDirectory(archive.out);

        GeneratedCohort.write(3000, archive.out);

        JsonNode page = archive.page();
        List<Double> priorities = archive.rows("review", "kind", "priority").stream()
                .filter(row -> row.startsWith("NOT_CONFIDENT"))
                .map(row -> Double.valueOf(row.substring(row.indexOf('|') + 1)))
                .toList();
        assertThat(page.get("rows")).hasSize(archive.rows("eyes", "eye").size());
        assertThat(page.at("/cohort/doubts/total").asInt())
                .isEqualTo(priorities.size())
                .isGreaterThan(500);
        assertThat(page.at("/cohort/doubts/first")).hasSize(500);
        // Its B-scan with fluid is nearer to overturning it than any margin is.
        assertThat(page.at("/cohort/doubts/first/0/claim").asText()).isEqualTo("indeterminate, not confident");
        assertThat(Files.size(archive.out.resolve("index.html"))).isLessThan(1_000_000);
    }
}
