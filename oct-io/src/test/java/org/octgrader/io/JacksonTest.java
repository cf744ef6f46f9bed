package org.octgrader.io;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.fasterxml.jackson.databind.ObjectMapper;
import java.io.IOException;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.octgrader.grading.Finding;
import org.octgrader.result.GradedScan;
import org.octgrader.result.Grading;
import org.octgrader.testing.Gradings;

/** Results in an application's own mapper. The example service does the same with Spring's, which is Jackson 3. */
class JacksonTest {
    private static final List<ObjectMapper> MAPPERS =
            List.of(new ObjectMapper(), new ObjectMapper().findAndRegisterModules());

    private final Grading grading = Gradings.withFluid();

    @Test
    void aResultIsWrittenAsOurJson() throws IOException {
        GradedScan scan = new GradedScan("scan.e2e", grading);
        String json = Results.toJson(scan);
        for (ObjectMapper mapper : MAPPERS) {
            assertThat(mapper.writeValueAsString(scan)).isEqualTo(json);
            assertThat(mapper.writeValueAsString(Map.of("result", grading)))
                    .isEqualTo("{\"result\":" + Results.toJson(new GradedScan("", grading)) + "}");
        }
    }

    @Test
    void aPartOfAResultIsRefused() {
        List<Object> parts = List.of(
                Finding.NOT_ASSESSED, Gradings.HEALTHY, grading.biomarkers(), grading.staging(), Gradings.finding(0.9));
        for (ObjectMapper mapper : MAPPERS) {
            for (Object part : parts) {
                assertThatThrownBy(() -> mapper.writeValueAsString(part)).hasMessageContaining("the whole Grading");
            }
        }
    }
}
