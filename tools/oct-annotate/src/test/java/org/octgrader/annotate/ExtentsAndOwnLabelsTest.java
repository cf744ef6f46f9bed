package org.octgrader.annotate;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.fasterxml.jackson.databind.JsonNode;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalDouble;
import org.junit.jupiter.api.Test;
import org.octgrader.annotate.study.LesionRange;
import org.octgrader.errors.InputException;
import org.octgrader.grading.BScanGrade;
import org.octgrader.grading.Extent;
import org.octgrader.grading.Finding;
import org.octgrader.grading.Label;
import org.octgrader.io.LabelTables;
import org.octgrader.labels.ExtentRow;

class ExtentsAndOwnLabelsTest extends ServedFolder {
    private List<String> extents() throws Exception {
        coordinator.post("export");
        return LabelTables.readExtents(table("extents.csv")).stream()
                .map(row -> row.label() + " " + row.extent() + " " + row.value())
                .toList();
    }

    private static LesionRange range(String label, double from, double to) {
        return new LesionRange(label, from, to);
    }

    @Test
    void rangesAreVotedByColumnUntilAnAdjudicatorDrawsTheirOwn() throws Exception {
        addPicture("one.png", 1);
        start(options -> options.gradersPerScan(2).extents(true));
        Client first = coordinator.addGrader("A");
        JsonNode task = first.tasks().get(0);
        for (LesionRange wrong :
                List.of(range("HF", 0, 1), range("SRF", 0.5, 0.5), range("SRF", -0.1, 1), range("SRF", 0, 2))) {
            assertThat(first.save(task, List.of(wrong), "SRF").status())
                    .as("%s", wrong)
                    .isEqualTo(400);
        }
        first.save(
                        task,
                        List.of(range("IRC", 0.2, 0.5), range("IRF", 0.1, 0.3), range("HF", 0, 1)),
                        "IRC",
                        "IRF",
                        "HF",
                        "ERM")
                .json();
        Client second = coordinator.addGrader("B");
        second.save(second.tasks().get(0), List.of(range("IRC", 0.4, 0.6)), "IRC", "IRF", "ERM")
                .json();
        // Fluid takes in the cysts. HF is disputed, and no one placed ERM.
        assertThat(extents())
                .containsExactly(
                        "IRF 0.10 to 0.50 1.0", "IRC 0.20 to 0.40 0.5", "IRC 0.40 to 0.50 1.0", "IRC 0.50 to 0.60 0.5");
        assertThat(LabelTables.readExtents(table("extents.csv")))
                .map(ExtentRow::key)
                .containsOnly(exported("training.csv").rows().get(0).key());

        Client adjudicator = coordinator.adjudicating();
        adjudicator
                .save(adjudicator.get("disputes/1"), List.of(range("IRF", 0.7, 0.8)), "IRF", "HF")
                .json();
        assertThat(extents()).containsExactly("IRF 0.70 to 0.80 1.0", "HF 0.00 to 1.00 1.0");
    }

    @Test
    void anOwnLabelIsSuggestedGradedAdjudicatedAndExported() throws Exception {
        addPicture("one.png", 1);
        BScanGrade model = BScanGrade.of(
                Map.of(
                        Label.of("SHRM"), Finding.of(0.9, 0.5).withExtents(List.of(new Extent(0.25, 0.5))),
                        Label.of("HOLE"), Finding.of(0.9, 0.5)),
                Optional.empty(),
                OptionalDouble.empty());
        start(options -> options.label("shrm", "Bright matter under the retina")
                .extents(true)
                .gradersPerScan(2));
        Client unaided = coordinator.addGrader("A");
        assertThat(unaided.get("welcome")
                        .at("/protocols/bScan/labels/10/definition")
                        .asText())
                .startsWith("Bright");
        assertThat(unaided.save(unaided.tasks().get(0), "SHRM", "HEALTHY").status())
                .isEqualTo(400);
        unaided.gradeAll();

        start(options -> options.assistance(new Assistance(scan -> model, "test", true, false)));
        Client aided = coordinator.addGrader("B");
        JsonNode task = aided.tasks().get(0);
        JsonNode suggestion = aided.post("tasks/" + task.get("item") + "/suggestion");
        assertThat(suggestion.get("present")).hasToString("[\"SHRM\"]");
        assertThat(suggestion.get("extents")).hasToString("[{\"label\":\"SHRM\",\"from\":0.25,\"to\":0.5}]");
        aided.save(task, List.of(range("SHRM", 0.25, 0.5)), "SHRM").json();
        coordinator
                .adjudicating()
                .save(coordinator.adjudicating().get("disputes/1"), "SHRM")
                .json();

        assertThat(extents()).containsExactly("SHRM 0.25 to 0.50 1.0");
        List<Label> own = List.of(Label.of("SHRM"));
        for (String name : List.of("training.csv", "reference.csv")) {
            assertThat(marked(LabelTables.read(table(name), own).rows().get(0))).containsExactly("SHRM");
        }
        assertThat(LabelTables.read(table("grades.csv"), own).rows().get(0).value("SHRM"))
                .hasValue(0);
    }

    @Test
    void noGradeSaysAbsentOfALabelThatItsGraderWasNotAskedAbout() throws Exception {
        addPicture("one.png", 1);
        start();
        Client before = coordinator.addGrader("A");
        JsonNode onTheOldPage = before.tasks().get(0);
        start(options -> options.label("SHRM", ""));
        assertThat(afterRestart(before).save(onTheOldPage, "HEALTHY").status()).isEqualTo(409);
        afterRestart(before).gradeAll();

        assertThatThrownBy(() -> start(options -> options.label("SHRM", "").label("HOLE", "")))
                .isInstanceOf(InputException.class)
                .hasMessageContaining("has grades already");
        start(options -> options.label("SHRM", "A better definition"));
        assertThat(afterRestart(before).get("welcome").toString())
                .contains("A better definition")
                .doesNotContain("HOLE");
        for (String taken : List.of("srf", "MNV", "seconds", "patient", "a/b", "")) {
            assertThatThrownBy(() -> AnnotationServer.on(folder).label(taken, ""))
                    .isInstanceOf(IllegalArgumentException.class);
        }
    }
}
