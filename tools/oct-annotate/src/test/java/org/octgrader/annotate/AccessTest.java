package org.octgrader.annotate;

import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Files;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.octgrader.scan.GreyImage;
import org.octgrader.synthetic.SyntheticRetina;
import org.octgrader.testing.Exports;
import org.octgrader.testing.Pictures;

class AccessTest extends ServedFolder {
    private static final List<String> GRADER_ROUTES = List.of(
            "GET welcome",
            "POST tasks",
            "GET scans/1/0",
            "PUT grades/1",
            "GET grades/latest",
            "GET remaining",
            "POST tasks/1/suggestion",
            "GET disputes",
            "GET disputes/1",
            "PUT disputes/1");
    private static final List<String> COORDINATOR_ROUTES = List.of(
            "GET overview",
            "GET agreement",
            "POST graders",
            "POST graders/1/link",
            "DELETE graders/1/link",
            "PUT graders-per-scan",
            "GET scans",
            "POST uploads",
            "PUT uploads/1/file",
            "POST uploads/1/review",
            "POST uploads/1/add",
            "DELETE uploads/1",
            "GET disputes",
            "PUT graders/1/name",
            "PUT graders/1/role",
            "GET scans/1/thumbnail",
            "PUT scans/1/excluded",
            "PUT scans/1/patient",
            "POST refresh",
            "POST export",
            "GET export/grades.csv");

    private void assertRefused(String token, String api, List<String> routes) throws Exception {
        Client stranger = new Client(server.coordinatorLink(), token, api);
        for (String route : routes) {
            String[] parts = route.split(" ", -1);
            assertThat(stranger.send(parts[0], parts[1], null).status())
                    .as(route)
                    .isEqualTo(401);
        }
    }

    @Test
    void nothingIsServedWithoutTheRightLink() throws Exception {
        addPicture("one.png", 1);
        start();
        Client grader = coordinator.addGrader("A");
        grader.gradeAll();
        assertThat(server.coordinatorLink().getHost()).isEqualTo("127.0.0.1");
        for (String token : List.of("", "null", "0".repeat(40))) {
            assertRefused(token, "grader", GRADER_ROUTES);
            assertRefused(token, "coordinator", COORDINATOR_ROUTES);
        }
        assertRefused(grader.token(), "coordinator", COORDINATOR_ROUTES);
        assertThat(coordinator.send("GET", "export/grades.sqlite", null).status())
                .isEqualTo(404);
    }

    @Test
    void aGraderSeesTheExactPixelsOfTheirOwnScansAndNoName() throws Exception {
        addVolume("Surname with AMD", 1, 2);
        start();
        Client first = coordinator.addGrader("First");
        Client second = coordinator.addGrader("Second");
        assertThat(first.post("tasks").toString() + first.get("welcome")).doesNotContain("Surname", "Second");
        assertThat(first.send("GET", "scans/1/1", null).body())
                .isEqualTo(volume(1, 2).bScans().get(1).image().toArray());
        assertThat(first.send("GET", "scans/1/2", null).status()).isEqualTo(404);
        assertThat(second.send("GET", "scans/1/1", null).status()).isEqualTo(403);
        assertThat(second.save(first.tasks().get(0), "SRF").status()).isEqualTo(403);
    }

    @Test
    void theCaptionOfAScreenshotIsBlackedOut() throws Exception {
        GreyImage screenshot = Exports.ofAViewer(SyntheticRetina.of(1).bScan().image());
        Pictures.save(screenshot, folder.resolve("screenshot.png"));
        start();
        Client grader = coordinator.addGrader("A");
        grader.tasks();
        byte[] shown = grader.send("GET", "scans/1/0", null).body();
        int caption = screenshot.width() * (screenshot.height() - Exports.CAPTION);
        assertThat(Arrays.copyOfRange(screenshot.toArray(), caption, shown.length))
                .contains(-1);
        assertThat(Arrays.copyOfRange(shown, caption, shown.length)).containsOnly(0);
    }

    @Test
    void whoeverGradesSeesNoOtherAnswerAndWhoeverHasSeenThemNoLongerGrades() throws Exception {
        addPicture("one.png", 1);
        start();
        coordinator.addGrader("A").gradeAll();
        for (String role : List.of("GRADER", "TIE_BREAKER")) {
            Client grader = coordinator.addGrader(role, role);
            assertThat(grader.send("GET", "disputes", null).status()).isEqualTo(403);
            assertThat(grader.send("GET", "disputes/1", null).status()).isEqualTo(403);
            assertThat(grader.send("PUT", "disputes/1", null).status()).isEqualTo(403);
        }
        Client promoted = coordinator.addGrader("B");
        coordinator.put("graders/4/role", "SENIOR").json();
        assertThat(promoted.get("disputes/1").at("/grades/0/grader").asText()).isEqualTo("A");
        assertThat(promoted.send("POST", "tasks", null).status()).isEqualTo(403);
        assertThat(coordinator.put("graders/4/role", "GRADER").status()).isEqualTo(400);
    }

    @Test
    void linksOutlastARestartUntilTheyAreReplaced() throws Exception {
        addPicture("one.png", 1);
        start();
        Client grader = coordinator.addGrader("A");
        String first = coordinator.token();
        start();
        assertThat(coordinator.token()).isEqualTo(first);
        assertThat(afterRestart(grader).tasks()).hasSize(1);

        start(options -> options.newCoordinatorLink(true));
        coordinator.send("DELETE", "graders/1/link", null).json();
        assertRefused(first, "coordinator", COORDINATOR_ROUTES);
        assertRefused(grader.token(), "grader", GRADER_ROUTES);
        assertThat(coordinator.addGrader("B").tasks()).hasSize(1);
    }

    @Test
    void namesThatATableWouldMergeAreRefusedAndFormulasStayText() throws Exception {
        addPicture("one.png", 1);
        start();
        String name = "=SUM(1,2) \"é\"; --";
        coordinator.addGrader(name).gradeAll();
        for (String other : List.of("\u00a0=sum(1,2) \"É\"; --", name + ".", " ", "x".repeat(61))) {
            assertThat(coordinator
                            .send("POST", "graders", Map.of("name", other, "role", "GRADER"))
                            .status())
                    .isEqualTo(400);
        }
        assertThat(exported("grades.csv").rows().get(0).grader()).contains(name);
        assertThat(coordinator.send("GET", "export/grades.csv", null).text())
                .contains("\"'=SUM")
                .isEqualTo(Files.readString(table("grades.csv")));
    }
}
