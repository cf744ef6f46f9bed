package org.octgrader.annotate;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import java.nio.file.FileSystem;
import java.nio.file.FileSystems;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

/**
 * Opens a study of drawn scans that the release of format 1 stored, together with the grades.csv that it exported. Ann
 * and Bo graded three scans, of which the second has since left the folder. Bo's link was revoked, and scan 3 given to
 * patient 7. Cy graded two B-scans of an upload under suggestions, and undid the second.
 */
class MigrationTest extends ServedFolder {
    @Test
    void aStudyOfFormat1OpensWholeAndCanBeFinished() throws Exception {
        try (FileSystem zip = FileSystems.newFileSystem(
                        Path.of(getClass().getResource("study-format-1.zip").toURI()));
                Stream<Path> files = Files.walk(zip.getPath("/"))) {
            for (Path file : files.filter(Files::isRegularFile).toList()) {
                Path copy = folder.resolve(file.toString().substring(1));
                Files.createDirectories(copy.getParent());
                Files.copy(file, copy);
            }
        }
        String released = Files.readString(table("grades.csv"));
        start();
        start();
        assertThat(coordinator.send("GET", "export/grades.csv", null).text()).isEqualTo(released);
        assertThat(coordinator.token()).isEqualTo("ccfb18026dd93ae1bc47044077ab4b7d53d5501c");

        JsonNode overview = coordinator.get("overview");
        assertThat(overview.get("gradersPerScan").asInt()).isEqualTo(2);
        assertThat(overview.at("/totals/done").asInt()).isEqualTo(11);
        assertThat(overview.get("graders"))
                .map(grader -> "%s %s %s %s"
                        .formatted(
                                grader.get("name").asText(),
                                grader.get("bScans"),
                                grader.get("assisted"),
                                grader.get("token").isNull()))
                .containsExactly("Ann 5 0 false", "Bo 5 0 true", "Cy 1 1 false");
        JsonNode scans = coordinator.get("scans");
        assertThat(scans.findValuesAsText("name"))
                .containsExactly("first/visit", "null", "lone.png", "slice0.png and 1 more");
        assertThat(scans.findValuesAsText("patient")).containsExactly("1", "2", "7", "8");
        assertThat(exported("training.csv").rows())
                .filteredOn(row -> "Cy".equals(row.notes().get("assisted_grader")))
                .map(ServedFolder::marked)
                .containsExactly(List.of("IRC", "IRF"));

        Client cy = new Client(server.coordinatorLink(), "76f560c0d074b302ca300f7da8b27ddc47810505", "grader");
        JsonNode undone = cy.tasks().get(0);
        assertThat(undone.at("/answer/labels")).map(JsonNode::asText).containsExactly("IRF", "IRC");
        assertThat(undone.get("assisted").asBoolean()).isTrue();
        assertThat(cy.gradeAll()).hasSize(2);
        assertThat(coordinator.addGrader("Di").gradeAll()).hasSize(3);

        Client adjudicator = coordinator.adjudicating();
        for (JsonNode dispute : adjudicator.get("disputes")) {
            adjudicator
                    .save(
                            adjudicator.get("disputes/" + dispute.get("item")),
                            dispute.get("bScan").isNull() ? "MNV" : "SRF")
                    .json();
        }
        assertThat(exported("reference.csv").rows()).hasSize(9);
    }
}
