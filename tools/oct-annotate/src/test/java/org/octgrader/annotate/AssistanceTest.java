package org.octgrader.annotate;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.fasterxml.jackson.databind.JsonNode;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalDouble;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.octgrader.errors.InputException;
import org.octgrader.eval.study.GraderStudy;
import org.octgrader.grading.BScanGrade;
import org.octgrader.grading.Biomarker;
import org.octgrader.grading.Finding;
import org.octgrader.labels.LabelTable;
import org.octgrader.scan.BScan;
import org.octgrader.scan.GreyImage;

class AssistanceTest extends ServedFolder {
    private static final List<Double> SRF = List.of(0.99, 0.3, 0.02, 0.55, 0.8);

    private static Assistance help(boolean suggestions, boolean leastCertainFirst) {
        List<GreyImage> images =
                volume(1, SRF.size()).bScans().stream().map(BScan::image).toList();
        return new Assistance(
                scan -> new BScanGrade(
                        Map.of(
                                Biomarker.SRF,
                                Finding.of(SRF.get(images.indexOf(scan.image())), 0.5),
                                Biomarker.GA,
                                Finding.withheld(0.001)),
                        Optional.empty(),
                        OptionalDouble.empty()),
                "test",
                suggestions,
                leastCertainFirst);
    }

    @Test
    void gradesMadeAfterASuggestionStayOutOfAgreementEvenOnceItIsOff() throws Exception {
        addVolume("a", 1, SRF.size());
        start(options -> options.gradersPerScan(3));
        Client unaided = coordinator.addGrader("Unaided");
        assertThat(unaided.send("POST", "tasks/" + unaided.tasks().at("/0/item") + "/suggestion", null)
                        .status())
                .isEqualTo(404);
        unaided.gradeAll();
        coordinator.addGrader("Unaided too").gradeAll();

        start(options -> options.assistance(help(true, false)));
        Client aided = coordinator.addGrader("Aided");
        assertThat(aided.post("tasks/" + aided.tasks().at("/0/item") + "/suggestion"))
                .hasToString(
                        "{\"probabilities\":{\"SRF\":0.99},\"present\":[\"SRF\"],\"extents\":[],\"ungradable\":null}");

        start();
        assertThat(afterRestart(aided).gradeAll())
                .allMatch(task -> task.get("assisted").asBoolean());
        assertThat(coordinator.get("agreement").at("/bScans/graders"))
                .map(JsonNode::asText)
                .containsExactly("Unaided", "Unaided too");
        assertThat(exported("grades.csv").rows())
                .hasSize(12)
                .allMatch(row -> row.grader().orElseThrow().startsWith("Unaided"));
        LabelTable training = exported("training.csv");
        assertThat(training.rows())
                .hasSize(18)
                .filteredOn(row -> "Aided".equals(row.notes().get("assisted_grader")))
                .hasSize(6);
        assertThatThrownBy(() -> GraderStudy.of(training)).isInstanceOf(InputException.class);
    }

    @Test
    void goingBackToAnUnaidedGradeShowsNoSuggestionAndLeavesItUnaided() throws Exception {
        addVolume("a", 1, SRF.size());
        start();
        Client before = coordinator.addGrader("A");
        before.save(before.tasks().get(0), "HF").json();

        start(options -> options.assistance(help(true, false)));
        Client grader = afterRestart(before);
        grader.post("tasks/" + grader.tasks().at("/0/item") + "/suggestion");
        JsonNode earlier = grader.get("grades/latest");
        assertThat(earlier.get("suggested").asBoolean()).isFalse();
        grader.save(earlier, "HF").json();
        assertThat(exported("grades.csv").rows()).hasSize(1);
    }

    @Test
    @Timeout(60)
    void theLeastCertainComeFirst() throws Exception {
        addVolume("a", 1, SRF.size());
        start(options -> options.assistance(help(false, true)));
        while (coordinator.get("overview").at("/totals/unranked").asInt() > 0) {
            Thread.sleep(10);
        }
        Client grader = coordinator.addGrader("A");
        assertThat(grader.tasks().findValuesAsText("suggested")).containsOnly("false");
        assertThat(grader.gradeAll()).map(task -> task.get("bScan").asInt(-1)).containsExactly(3, 1, 4, 2, 0, -1);
        assertThat(coordinator.post("export").get("grades").asInt()).isZero();
    }
}
