package org.octgrader.annotate;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.fasterxml.jackson.databind.JsonNode;
import java.nio.file.Files;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.octgrader.errors.InputException;
import org.octgrader.io.LabelTables;
import org.octgrader.io.OctFiles;
import org.octgrader.labels.LabelRow;
import org.octgrader.scan.GreyImage;
import org.octgrader.scan.OctVolume;

class FolderTest extends ServedFolder {
    @Test
    void theExportNamesNoOneAndStillLeadsToThePixelsAfterTheFolderMoves() throws Exception {
        addVolume("Surname/left", 1, 3);
        addPicture("Surname/Surname right.png", 2);
        addPicture("Other.png", 3);
        start();
        coordinator.addGrader("A").gradeAll();
        coordinator.post("export");
        assertThat(Files.readString(table("training.csv"))).doesNotContain("Surname", "Other", "left");
        stop();
        folder = Files.move(folder, outside.resolve("moved"));

        Map<GreyImage, String> patients = new HashMap<>();
        for (LabelRow row : LabelTables.read(table("training.csv")).rows()) {
            OctVolume volume =
                    OctFiles.read(table(row.key().image()), row.key().series().orElseThrow());
            row.key()
                    .bScan()
                    .ifPresent(index -> patients.put(
                            volume.bScans().get(index).image(), row.patient().orElseThrow()));
        }
        assertThat(patients)
                .hasSize(5)
                .containsEntry(picture(3), "P1")
                .containsEntry(picture(2), "P2")
                .containsEntry(volume(1, 3).bScans().get(2).image(), "P2");
        start();
        assertThat(server.summary()).isEqualTo("Scans: 3. B-scans: 5.");
    }

    @Test
    void gradesFollowARenamedFileAndNeverPassToAChangedOne() throws Exception {
        addPicture("a.png", 1);
        addPicture("b.png", 2);
        start();
        Client grader = coordinator.addGrader("A");
        grader.gradeAll();
        coordinator.post("export");
        Files.move(folder.resolve("a.png"), folder.resolve("renamed.png"));
        Files.copy(folder.resolve("renamed.png"), folder.resolve("copy.png"));
        addPicture("b.png", 3);

        JsonNode export = coordinator.post("export");
        assertThat(export.get("grades").asInt()).isEqualTo(2);
        assertThat(export.get("training").asInt()).isEqualTo(1);
        assertThat(export.get("unreadable")).hasToString("[2]");
        assertThat(OctFiles.read(table(".scans/0001")).bScans().get(0).image()).isEqualTo(picture(1));
        assertThat(table(".scans/0002")).doesNotExist();
        assertThat(grader.tasks().findValuesAsText("id")).containsExactly("3");
    }

    @Test
    void aFileThatChangesUnderARunningServerIsWithdrawn() throws Exception {
        addPicture("a.png", 1);
        start();
        Client grader = coordinator.addGrader("A");
        assertThat(grader.tasks()).hasSize(1);
        addPicture("a.png", 2);
        assertThat(grader.send("GET", "scans/1/0", null).status()).isEqualTo(410);
        assertThat(grader.tasks()).isEmpty();
        assertThat(coordinator.get("overview").at("/problems/0").asText()).startsWith("a.png: has changed");
    }

    @Test
    void aDamagedPictureIsReportedAndDoesNotSplitItsVolume() throws Exception {
        addVolume("eye", 1, 3);
        addPicture("sound.png", 2);
        Files.writeString(folder.resolve("notes.txt"), "not a scan");
        Files.writeString(folder.resolve("eye/1.png"), "damaged");
        start();
        assertThat(server.summary()).startsWith("Scans: 1. B-scans: 1. Unreadable files: 1;");
        assertThat(coordinator.get("overview").at("/problems/0").asText()).startsWith("eye, file 2 of 3 (1.png): ");

        addVolume("eye", 1, 3);
        coordinator.post("refresh");
        assertThat(server.summary()).isEqualTo("Scans: 2. B-scans: 4.");
    }

    @Test
    void choicesAndPatientsAreRemembered() throws Exception {
        addVolume("pictures", 1, 3);
        start(options -> options.picturesApart(true).gradersPerScan(4));
        coordinator.send("PUT", "scans/2/patient", Map.of("value", 7)).json();
        Files.move(folder.resolve("pictures"), folder.resolve("renamed"));
        start();
        assertThat(coordinator.get("overview").get("gradersPerScan").asInt()).isEqualTo(4);
        assertThat(coordinator.get("scans").findValuesAsText("patient")).containsExactly("8", "7", "8");
        assertThat(coordinator.get("scans?search=2.PNG").findValuesAsText("name"))
                .containsExactly("renamed/2.png");
    }

    @Test
    void aCorrectedPatientKeepsTheirNextVisit() throws Exception {
        addVolume("Surname/first", 1, 2);
        start();
        coordinator.put("scans/1/patient", 40).json();
        addVolume("Surname/second", 2, 2);
        addVolume("Unrelated/first", 3, 2);
        coordinator.post("refresh");
        assertThat(coordinator.get("scans").findValuesAsText("patient")).containsExactly("40", "40", "41");
    }

    @Test
    void aScanThatIsTakenOutLeavesEveryFigureAndComesBackWithItsGrades() throws Exception {
        addPicture("a.png", 1);
        addPicture("b.png", 2);
        start(options -> options.gradersPerScan(2));
        coordinator.addGrader("A").gradeAll(task -> "SRF");
        coordinator.addGrader("B").gradeAll(task -> task.at("/scan/id").asInt() == 1 ? "HF" : "SRF");
        String before = coordinator.send("GET", "export/grades.csv", null).text();

        coordinator.put("scans/1/excluded", true).json();
        for (String name : List.of("grades.csv", "reference.csv", "training.csv")) {
            assertThat(exported(name).rows())
                    .isNotEmpty()
                    .allMatch(row -> row.key().image().equals(".scans/0002"));
        }
        assertThat(coordinator.get("agreement").at("/bScans/images").asInt()).isEqualTo(1);
        assertThat(coordinator.get("disputes")).isEmpty();
        assertThat(coordinator.get("overview").at("/totals/needed").asInt()).isEqualTo(2);
        coordinator.put("graders-per-scan", 3).json();
        assertThat(coordinator.addGrader("C").tasks().findValuesAsText("id")).containsExactly("2");

        coordinator.put("scans/2/excluded", true).json();
        assertThat(coordinator.send("GET", "export/grades.csv", null).text()).hasLineCount(1);
        coordinator.put("scans/1/excluded", false).json();
        coordinator.put("scans/2/excluded", false).json();
        assertThat(coordinator.send("GET", "export/grades.csv", null).text()).isEqualTo(before);
    }

    @Test
    void aSecondServerIsRefused() throws Exception {
        start();
        assertThatThrownBy(AnnotationServer.on(folder)::start)
                .isInstanceOf(InputException.class)
                .hasMessageContaining("already being served");
    }
}
