package org.octgrader.annotate;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.concurrent.Callable;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.concurrent.atomic.AtomicReference;
import java.util.stream.Collectors;
import org.junit.jupiter.api.Test;
import org.octgrader.annotate.study.Assignments;
import org.octgrader.eval.study.GraderStudy;
import org.octgrader.labels.LabelRow;

class GradingTest extends ServedFolder {
    @Test
    void eightGradersAtOnceLoseNoGrade() throws Exception {
        for (int seed = 0; seed < 4; seed++) {
            addVolume("eye " + seed, seed, 9);
        }
        start(options -> options.gradersPerScan(5));
        List<String> labels = List.of("SRF", "IRF", "HF", "DRUSEN", "RPD", "ERM", "GA", "ORA");
        List<Callable<List<String>>> graders = new ArrayList<>();
        for (String label : labels) {
            Client grader = coordinator.addGrader("marks " + label);
            graders.add(() -> grader.gradeAll(task -> label).stream()
                    .filter(task -> !task.get("bScan").isNull())
                    .map(task -> "marks %s .scans/%04d %d [%s]"
                            .formatted(
                                    label,
                                    task.at("/scan/id").asInt(),
                                    task.get("bScan").asInt(),
                                    label))
                    .toList());
        }
        ExecutorService threads = Executors.newFixedThreadPool(graders.size());
        List<String> sent = new ArrayList<>();
        for (Future<List<String>> grades : threads.invokeAll(graders)) {
            sent.addAll(grades.get());
        }
        threads.shutdown();

        start();
        List<LabelRow> rows = exported("grades.csv").rows();
        assertThat(rows)
                .filteredOn(row -> row.key().bScan().isPresent())
                .map(row -> "%s %s %d %s"
                        .formatted(
                                row.grader().orElseThrow(),
                                row.key().image(),
                                row.key().bScan().getAsInt(),
                                marked(row)))
                .containsExactlyInAnyOrderElementsOf(sent);
        assertThat(rows.stream()
                        .collect(Collectors.groupingBy(LabelRow::key, Collectors.counting()))
                        .values())
                .hasSize(40)
                .containsOnly(5L);
    }

    @Test
    void aGraderGoesThroughOneVolumeAndThenGradesItWhole() throws Exception {
        addVolume("a", 1, 3);
        addVolume("b", 2, 3);
        start();
        List<JsonNode> tasks = coordinator.addGrader("A").gradeAll();
        assertThat(tasks).map(task -> task.get("bScan").asInt(-1)).containsExactly(0, 1, 2, -1, 0, 1, 2, -1);
        assertThat(tasks.subList(0, 4))
                .map(task -> task.get("scan"))
                .containsOnly(tasks.get(0).get("scan"));

        Client second = coordinator.addGrader("B");
        assertThat(second.tasks()).isEmpty();
        coordinator.send("PUT", "graders-per-scan", Map.of("value", 2)).json();
        assertThat(second.tasks().findValues("labels")).hasSize(3).allMatch(JsonNode::isEmpty);
        assertThat(second.gradeAll()).hasSize(8);
        assertThat(coordinator.get("overview").at("/totals/done").asInt()).isEqualTo(16);
    }

    @Test
    void volumesComeInRandomOrder() throws Exception {
        for (int seed = 0; seed < 16; seed++) {
            addPicture(seed + ".png", seed);
        }
        start();
        List<Integer> order = coordinator.addGrader("A").gradeAll().stream()
                .map(task -> task.at("/scan/id").asInt())
                .toList();
        assertThat(order).hasSize(16).isNotEqualTo(order.stream().sorted().toList());
    }

    @Test
    void whatAnAbsentGraderHoldsGoesToOthersAndTheirLateGradeStillCounts() throws Exception {
        addPicture("one.png", 1);
        AtomicReference<Instant> now = new AtomicReference<>(Instant.EPOCH);
        start(options -> options.clock(now::get));
        Client absent = coordinator.addGrader("Absent");
        Client present = coordinator.addGrader("Present");
        JsonNode task = absent.tasks().get(0);
        assertThat(present.tasks()).isEmpty();

        now.set(Instant.EPOCH.plus(Assignments.LEASE).plusSeconds(1));
        assertThat(present.gradeAll()).hasSize(1);
        absent.save(task, "SRF").json();
        assertThat(exported("grades.csv").rows()).hasSize(2);
    }

    @Test
    void goingBackWithdrawsNothingAndACorrectionChangesOneGrade() throws Exception {
        addVolume("a", 1, 5);
        start();
        Client grader = coordinator.addGrader("A");
        assertThat(grader.send("GET", "grades/latest", null).status()).isEqualTo(404);
        for (String label : List.of("HF", "ERM", "RPD")) {
            grader.save(grader.tasks().get(0), label).json();
        }
        JsonNode earlier = grader.get("grades/latest");
        for (int step = 0; step < 2; step++) {
            earlier = grader.get("grades/latest?before=" + earlier.get("turn"));
        }
        assertThat(earlier.at("/answer/labels")).map(JsonNode::asText).containsExactly("HF");
        assertThat(earlier.get("milliseconds").asInt()).isEqualTo(1500);

        grader.save(earlier, "UNGRADABLE").json();
        List<LabelRow> rows = exported("grades.csv").rows();
        assertThat(rows).map(ServedFolder::marked).containsExactly(List.of(), List.of("ERM"), List.of("RPD"));
        assertThat(rows.get(0).gradable()).isFalse();
        assertThat(rows.get(0).notes()).containsEntry("seconds", "1.500");
        assertThat(grader.get("remaining").asInt()).isEqualTo(3);
    }

    @Test
    void aTabMayRepeatItsOwnSaveButNotReplaceAnothersUnseen() throws Exception {
        addPicture("one.png", 1);
        start();
        Client grader = coordinator.addGrader("A");
        JsonNode task = grader.tasks().get(0);
        grader.save(task, "SRF").json();
        grader.save(task, "HF").json();
        Client other = grader.inTab("second");
        assertThat(other.save(task, "ERM").status()).isEqualTo(409);
        assertThat(marked(exported("grades.csv").rows().get(0))).containsExactly("HF");
        other.save(other.get("grades/latest"), "ERM").json();
        assertThat(grader.save(task, "SRF").status()).isEqualTo(409);
    }

    @Test
    void aVolumeMustHaveWhatItsGraderMarkedInItEvenAfterACorrection() throws Exception {
        addVolume("a", 1, 2);
        start();
        Client grader = coordinator.addGrader("A");
        JsonNode first = grader.gradeAll().get(0);
        JsonNode volume = grader.save(first, "DRUSEN").json().at("/tasks/0");
        assertThat(volume.at("/answer/labels/0").asText()).isEqualTo("NORMAL");
        assertThat(grader.save(volume, "NORMAL").text()).startsWith("You marked DRUSEN on B-scan 1.");
        assertThat(grader.save(volume, "MNV").status()).isEqualTo(400);
        assertThat(grader.save(volume, "DRUSEN").json().get("tasks")).isEmpty();
    }

    @Test
    void gradersAreAskedForOnlyWhereTheStudyCannotFinishWithout() throws Exception {
        addPicture("one.png", 1);
        start(options -> options.gradersPerScan(2));
        coordinator.addGrader("Leaves").gradeAll();
        coordinator.addGrader("Settles", "SENIOR");
        assertThat(coordinator.get("overview").get("gradersMissing").asInt()).isEqualTo(1);
        coordinator.send("DELETE", "graders/1/link", null).json();
        coordinator.addGrader("Stays");
        assertThat(coordinator.get("overview").get("gradersMissing").asInt()).isZero();
        addPicture("two.png", 2);
        coordinator.post("refresh");
        assertThat(coordinator.get("overview").get("gradersMissing").asInt()).isEqualTo(1);
    }

    @Test
    void aGradeThatContradictsItselfIsRefused() throws Exception {
        addPicture("one.png", 1);
        start();
        Client grader = coordinator.addGrader("A");
        JsonNode task = grader.tasks().get(0);
        for (String[] labels :
                new String[][] {{}, {"HEALTHY", "SRF"}, {"UNGRADABLE", "HF"}, {"IRC"}, {"MNV"}, {"SRF", "x"}, {null}}) {
            assertThat(grader.save(task, labels).status())
                    .as(Arrays.toString(labels))
                    .isEqualTo(400);
        }
        Object answer = Map.of("labels", List.of("SRF"), "extents", List.of());
        for (Object body : List.of(
                "text",
                Map.of("answer", answer),
                Map.of("answer", answer, "milliseconds", -1, "revision", 0, "tab", "a"))) {
            assertThat(grader.send("PUT", "grades/" + task.get("item"), body).status())
                    .as(body.toString())
                    .isEqualTo(400);
        }
        assertThat(grader.post("tasks").at("/tally/graded").asInt()).isZero();
    }

    @Test
    void liveAgreementIsTheKappaOfTheExport() throws Exception {
        addVolume("a", 1, 8);
        start(options -> options.gradersPerScan(2));
        coordinator.addGrader("A").gradeAll(task -> task.get("bScan").asInt() < 4 ? "SRF" : "HEALTHY");
        assertThat(coordinator.get("agreement").at("/bScans/labels")).isEmpty();
        coordinator.addGrader("B").gradeAll(task -> task.get("bScan").asInt() < 2 ? "SRF" : "HEALTHY");

        // They agree on 6 of 8, and chance would give 4.
        JsonNode live = coordinator.get("agreement");
        assertThat(live.at("/bScans/labels/0/pairwise").asDouble()).isEqualTo(0.5);
        assertThat(live.at("/bScans/labels/1/pairwise").isNull()).isTrue();
        assertThat(live.at("/volumes/labels").findValuesAsText("label"))
                .containsExactly("MNV", "DRUSEN", "MA", "NORMAL");
        assertThat(GraderStudy.of(exported("grades.csv"))
                        .label("SRF")
                        .meanPairwiseKappa()
                        .mean())
                .hasValue(0.5);
    }

    @Test
    void liveAgreementBearsGradersWhoCouldGradeNothing() throws Exception {
        addPicture("one.png", 1);
        start(options -> options.gradersPerScan(2));
        coordinator.addGrader("A").gradeAll(task -> "UNGRADABLE");
        coordinator.addGrader("B").gradeAll(task -> "UNGRADABLE");
        assertThat(coordinator.get("agreement").at("/bScans/images").asInt()).isZero();
    }
}
