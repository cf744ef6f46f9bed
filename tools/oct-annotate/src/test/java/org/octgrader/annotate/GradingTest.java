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
                    .map(task -> "marks %s .scans/%04d %d [%s]"
                            .formatted(
                                    label,
                                    task.at("/scan/id").asInt(),
                                    task.get("bScan").asInt(-1),
                                    task.get("bScan").isNull() ? "NORMAL" : label))
                    .toList());
        }
        ExecutorService threads = Executors.newFixedThreadPool(graders.size());
        List<String> sent = new ArrayList<>();
        for (Future<List<String>> grades : threads.invokeAll(graders)) {
            assertThat(grades.get()).isNotEmpty();
            sent.addAll(grades.get());
        }
        threads.shutdown();

        start();
        List<LabelRow> rows = exported("grades.csv").rows();
        assertThat(rows)
                .map(row -> "%s %s %d %s"
                        .formatted(
                                row.grader().orElseThrow(),
                                row.key().image(),
                                row.key().bScan().orElse(-1),
                                row.values().keySet().stream()
                                        .filter(label -> row.values().get(label) == 1)
                                        .toList()))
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
    void undoTakesBackGradesOneByOneWithTheirLabelsAndTime() throws Exception {
        addVolume("a", 1, 4);
        start();
        Client grader = coordinator.addGrader("A");
        assertThat(grader.send("POST", "undo", null).status()).isEqualTo(400);
        grader.save(grader.tasks().get(0), "SRF").json();
        JsonNode second = grader.tasks().get(0);
        grader.save(second, "IRC", "IRF").json();
        grader.save(second, "IRC", "IRF").json();

        JsonNode undone = grader.post("undo").at("/tasks/0");
        assertThat(undone.get("labels")).map(JsonNode::asText).containsExactly("IRF", "IRC");
        assertThat(undone.get("milliseconds").asInt()).isEqualTo(1500);
        assertThat(exported("grades.csv").rows()).hasSize(1);

        grader.save(grader.post("undo").at("/tasks/0"), "UNGRADABLE").json();
        assertThat(grader.tasks().get(0)).isEqualTo(undone);
        LabelRow row = exported("grades.csv").rows().get(0);
        assertThat(row.gradable()).isFalse();
        assertThat(row.notes()).containsEntry("seconds", "1.500");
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
        for (Object body : List.of(
                "text", Map.of("labels", List.of("SRF")), Map.of("labels", List.of("SRF"), "milliseconds", -1))) {
            assertThat(grader.send("PUT", "grades/" + task.get("item"), body).status())
                    .as(body.toString())
                    .isEqualTo(400);
        }
        assertThat(grader.post("tasks").get("graded").asInt()).isZero();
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
                .containsExactly("MNV", "MA", "DRUSEN", "NORMAL");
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
        assertThat(coordinator.get("agreement").findValues("pairwise"))
                .isNotEmpty()
                .allMatch(JsonNode::isNull);
    }
}
