package org.octgrader.result;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import org.junit.jupiter.api.Test;
import org.octgrader.testing.Gradings;
import org.octgrader.testing.SharedFiles;

class ProvenanceTest {
    @Test
    void namesTheVersionOfTheBuild() throws IOException {
        String version = Gradings.PROVENANCE.libraryVersion().orElseThrow();
        assertThat(Files.readString(SharedFiles.projectRoot().resolve("pom.xml")))
                .containsIgnoringWhitespaces(
                        "<artifactId>octgrader-parent</artifactId><version>" + version + "</version>");
    }
}
