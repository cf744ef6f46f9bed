package org.octgrader.examples;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import java.io.IOException;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.octgrader.grading.Biomarker;
import org.octgrader.inference.OctGrader;
import org.octgrader.io.Results;
import org.octgrader.result.GradedScan;
import org.octgrader.result.Grading;
import org.octgrader.scan.BScan;
import org.octgrader.scan.GreyImage;
import org.octgrader.synthetic.SyntheticRetina;
import org.octgrader.testing.Gradings;

class ResultSchemaTest {
    @Test
    void aVolumeALoneBScanAndABlankPictureConformAndReadBack() throws IOException {
        SyntheticRetina retina = SyntheticRetina.of(1, Biomarker.SRF);
        try (OctGrader grader = OctGrader.create()) {
            for (Grading grading : List.of(
                    grader.grade(retina.volume(19)),
                    grader.grade(retina.bScan()),
                    grader.grade(BScan.of(GreyImage.adopt(200, 200, new byte[200 * 200]))),
                    Gradings.withFluid())) {
                String json = Results.toJson(new GradedScan("scan", grading));
                assertThat(ResultSchema.violations(json)).isEmpty();
                assertThat(Results.toJson(Results.fromJson(json))).isEqualTo(json);
            }
        }
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            "format_version":2 | "format_version":3    | format_version
            "series":2         | "series":2,"extra":1  | extra
            "SRF":0.95         | "SRF":1.95            | SRF
            """)
    void aWrongResultDoesNotConform(String right, String wrong, String field) throws IOException {
        String json = Results.toJson(new GradedScan("scan", Gradings.withFluid()));
        assertThat(ResultSchema.violations(json.replace(right, wrong))).anyMatch(text -> text.contains(field));
    }

    @ParameterizedTest
    @CsvSource({
        "org.octgrader.staging.Stage, /properties/staging/properties/stage",
        "org.octgrader.staging.StageReason, /properties/staging/properties/code",
        "org.octgrader.notice.NoticeCode, /$defs/notice_code",
        "org.octgrader.quality.Ungradable, /properties/bscans/items/properties/ungradable",
        "org.octgrader.grading.Biomarker, /$defs/biomarker"
    })
    void itListsEveryValue(Class<?> type, String pointer) throws IOException {
        JsonNode listed = ResultSchema.published().at(pointer + "/enum");
        assertThat(listed.valueStream().filter(JsonNode::isTextual).map(JsonNode::asText))
                .containsExactlyInAnyOrderElementsOf(Stream.of(type.getEnumConstants())
                        .map(value -> ((Enum<?>) value).name())
                        .toList());
    }
}
