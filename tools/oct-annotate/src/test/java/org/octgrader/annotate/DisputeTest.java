package org.octgrader.annotate;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.fasterxml.jackson.databind.JsonNode;
import java.util.List;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.octgrader.errors.InputException;
import org.octgrader.eval.study.GraderStudy;

class DisputeTest extends ServedFolder {
    /** Two graders who agree on scan 3, and differ on 1 and 2. */
    @BeforeEach
    void gradeTwice() throws Exception {
        for (int scan = 1; scan <= 3; scan++) {
            addPicture(scan + ".png", scan);
        }
        start(options -> options.gradersPerScan(2));
        coordinator.addGrader("A").gradeAll(task -> "SRF");
        assertThat(coordinator.get("disputes")).isEmpty();
        coordinator
                .addGrader("B")
                .gradeAll(task -> List.of("HEALTHY", "SRF HF", "SRF")
                        .get(task.at("/scan/id").asInt() - 1));
    }

    private List<String> verdicts(String table) throws Exception {
        return exported(table).rows().stream()
                .map(row -> row.key().image().substring(10) + " " + marked(row) + " "
                        + row.notes().get("biomarker_source"))
                .distinct()
                .toList();
    }

    @Test
    void aTieIsNeverVotedPresentAndAFinalAnswerReachesBothTablesButNotTheAgreement() throws Exception {
        String grades = coordinator.send("GET", "export/grades.csv", null).text();
        JsonNode agreement = coordinator.get("agreement");
        assertThat(verdicts("reference.csv")).containsExactly("3 [SRF] unanimous");
        assertThat(verdicts("training.csv")).containsExactly("1 [] disputed", "2 [SRF] disputed", "3 [SRF] unanimous");
        assertThat(exported("training.csv").rows().get(0).values())
                .doesNotContainKeys("SRF", "HEALTHY")
                .containsEntry("HF", 0.0);

        Client senior = coordinator.addGrader("Senior", "SENIOR");
        assertThat(senior.get("disputes").findValuesAsText("state")).containsExactly("OPEN", "OPEN");
        JsonNode dispute = senior.get("disputes/1");
        assertThat(senior.save(dispute, "HEALTHY", "SRF").status()).isEqualTo(400);
        senior.save(dispute, "DRUSEN").json();
        Client second = coordinator.adjudicating().inTab("second");
        assertThat(second.save(dispute, "SRF").status()).isEqualTo(409);
        second.save(second.get("disputes/2"), "UNGRADABLE").json();

        start();
        assertThat(verdicts("reference.csv"))
                .containsExactly("1 [DRUSEN] adjudicated", "2 [] adjudicated", "3 [SRF] unanimous")
                .isEqualTo(verdicts("training.csv"));
        assertThat(table("grades.csv")).hasContent(grades);
        assertThat(coordinator.get("agreement")).isEqualTo(agreement);
        assertThatThrownBy(() -> GraderStudy.of(exported("training.csv"))).isInstanceOf(InputException.class);

        coordinator
                .adjudicating()
                .save(coordinator.adjudicating().get("disputes/1"))
                .json();
        assertThat(verdicts("reference.csv")).hasSize(2);
    }

    @Test
    void aTieBreakerGradesOnlyOpenDisputesAndIsNotOneOfTheIndependentGraders() throws Exception {
        JsonNode agreement = coordinator.get("agreement");
        Client third = coordinator.addGrader("C", "TIE_BREAKER");
        assertThat(third.get("remaining").asInt()).isEqualTo(2);
        assertThat(third.tasks().toString()).doesNotContain("SRF");
        assertThat(coordinator.addGrader("D", "TIE_BREAKER").tasks()).isEmpty();
        assertThat(third.gradeAll(task -> task.at("/scan/id").asInt() == 1 ? "ERM" : "SRF HF"))
                .hasSize(2);

        assertThat(verdicts("reference.csv")).containsExactly("2 [HF, SRF] majority-voted", "3 [SRF] unanimous");
        assertThat(coordinator.adjudicating().get("disputes").findValuesAsText("state"))
                .containsExactly("OPEN", "MAJORITY");
        assertThat(exported("grades.csv").rows()).hasSize(6);
        assertThat(coordinator.get("agreement")).isEqualTo(agreement);
        coordinator.put("graders-per-scan", 3).json();
        assertThat(coordinator.addGrader("E").gradeAll()).hasSize(3);
    }
}
