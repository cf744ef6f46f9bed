package org.octgrader.io;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import com.fasterxml.jackson.databind.node.ObjectNode;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.stream.IntStream;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.constraints.IntRange;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.octgrader.errors.InputException;
import org.octgrader.errors.MalformedInputException;
import org.octgrader.errors.UnsupportedInputException;
import org.octgrader.result.GradedScan;
import org.octgrader.scan.OctVolume;
import org.octgrader.scan.Patient;
import org.octgrader.staging.StageReason;
import org.octgrader.synthetic.SyntheticRetina;
import org.octgrader.testing.Gradings;

class ResultsTest {
    private static final GradedScan SCAN = new GradedScan("=cmd|é.e2e", Gradings.withFluid());

    @Test
    void writesTheFixedColumnsAndKeepsFormulasText() throws IOException {
        StringBuilder csv = new StringBuilder();
        Results.writeCsvHeader(csv);
        Results.writeCsvRows(SCAN, csv);
        assertThat(csv.toString().lines())
                .hasSize(6)
                .startsWith(
                        "image,series,bscan,gradable,SRF,IRF,IRC,HF,DRUSEN,RPD,ERM,GA,ORA,FPED,HEALTHY,present,kermany_class,warnings",
                        "'=cmd|é.e2e,2,0,false,,,,,,,,,,,,,,\"Ungradable: much of the retina is hidden, as by a blink; A warning, with a comma\"")
                .contains("'=cmd|é.e2e,2,2,true,0.95000000,0.01000000,0.01000000,0.01000000,0.95000000,,0.01000000,,,"
                        + "0.01000000,0.01000000,SRF DRUSEN,CNV,\"A warning, with a comma\"");
    }

    @Test
    void jsonReadsBackAndWithholdsWhatIsNotAssessed() {
        String json = Results.toJson(SCAN);
        assertThat(json)
                .doesNotContain("7654321", "kermany", "\n")
                .contains("\"not_assessed\":[\"RPD\",\"GA\",\"ORA\",\"MA\"]");
        GradedScan back = Results.fromJson(json);
        assertThat(back.grading().staging()).isEqualTo(SCAN.grading().staging());
        assertThat(Results.toJson(back)).isEqualTo(json);
    }

    /** Format 1 as users have stored it. Every later release must read this file unchanged. */
    @Test
    void readsFormat1() throws Exception {
        Path stored =
                Path.of(ResultsTest.class.getResource("result-format-1.jsonl").toURI());
        GradedScan read = Results.readJsonLines(stored).get(0);
        ObjectMapper json = new ObjectMapper();
        ObjectNode before = (ObjectNode) json.readTree(stored.toFile());
        assertHolds(json.readTree(Results.toJson(read)), before.without("format_version"));
        assertThat(read.grading().staging().code()).isEqualTo(StageReason.UNRECORDED);
        assertThat(read.grading().staging().coverage()).isEmpty();
        assertThat(read.grading().provenance().libraryVersion()).isEmpty();
        assertThat(Results.fromJson(Results.toJson(read))).isEqualTo(read);
    }

    /** Asserts that every value of an older result is in the same place of a newer one. */
    private static void assertHolds(JsonNode newer, JsonNode older) {
        if (older.isObject()) {
            older.forEachEntry((name, value) -> assertHolds(newer.path(name), value));
        } else if (older.isArray()) {
            assertThat(newer).hasSize(older.size());
            IntStream.range(0, older.size()).forEach(i -> assertHolds(newer.path(i), older.get(i)));
        } else {
            assertThat((Object) newer).isEqualTo(older);
        }
    }

    @Test
    void namesTheLineOfANewerFormat(@TempDir Path folder) throws IOException {
        Path file = Files.writeString(
                folder.resolve("r.jsonl"), Results.toJson(SCAN) + "\r\n\r\n{\"format_version\":3}\r\n");
        assertThatThrownBy(() -> Results.readJsonLines(file))
                .isInstanceOf(UnsupportedInputException.class)
                .hasMessageContaining("line 3: is a result of format 3");
    }

    // Found by fuzzing: the classes of the later B-scans moved up by one.
    @Test
    void refusesClassesOnOnlySomeBScans() {
        assertThatThrownBy(() -> Results.fromJson(Results.toJson(SCAN).replaceFirst("\"classes\"", "\"other\"")))
                .isInstanceOf(MalformedInputException.class)
                .hasMessageContaining("only some B-scans");
    }

    @Property(seed = "7", tries = 300)
    void damagedJsonIsReadOrRefusedByType(
            @ForAll @IntRange(max = 9999) int at, @ForAll @IntRange(min = 1, max = 30) int lost) {
        StringBuilder json = new StringBuilder(Results.toJson(SCAN));
        int start = at % json.length();
        try {
            assertThat(Results.fromJson(json.delete(start, start + lost).toString())
                            .grading()
                            .biomarkers()
                            .bScans())
                    .isNotEmpty();
        } catch (InputException e) {
            assertThat(e).hasMessageStartingWith("the result: ");
        }
    }

    @Test
    void theReportNamesThePatientOnlyWhenAsked() throws IOException {
        OctVolume drawn = SyntheticRetina.of(1).volume(5, 64, 64);
        OctVolume volume = drawn.toBuilder(drawn.bScans())
                .details(drawn.details().toBuilder()
                        .patient(Patient.withId("id-4711"))
                        .build())
                .build();
        StringBuilder plain = new StringBuilder();
        StringBuilder identified = new StringBuilder();
        ScanReport.write(SCAN, volume, plain);
        ScanReport.writeIdentified(SCAN, volume, identified);
        assertThat(plain).doesNotContain("id-4711");
        assertThat(identified).contains("id-4711");
    }

    @Test
    void aFileNameCannotEndTheReportsScript() throws IOException {
        StringBuilder page = new StringBuilder();
        GradedScan hostile = new GradedScan("</script><img src=x>/*SCRIPT*/", SCAN.grading());
        ScanReport.write(hostile, SyntheticRetina.of(1).volume(5, 64, 64), page);
        assertThat(page)
                .contains("not a medical device", "\\u003c/script>\\u003cimg src=x>/*SCRIPT*/")
                .doesNotContain("<img", "src=\"http", "href=\"http");
    }
}
