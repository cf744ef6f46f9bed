package org.octgrader.cli;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import java.io.IOException;
import java.io.PrintWriter;
import java.io.StringWriter;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.octgrader.cli.studies.AgreementCommand;
import org.octgrader.cli.studies.EvaluateCommand;
import org.octgrader.commands.Commands;
import org.octgrader.eval.metrics.Estimate;
import org.octgrader.eval.study.Evaluation;
import org.octgrader.eval.study.Metric;
import org.octgrader.io.LabelTables;
import org.octgrader.testing.SharedFiles;

class StudyCommandsTest {
    private static final Path FIXTURES =
            SharedFiles.projectRoot().resolve("tools/oct-cli/src/test/resources/org/octgrader/cli/study");
    private static final Path GRADES = FIXTURES.resolve("grades.csv");
    private static final Path PREDICTIONS = FIXTURES.resolve("predictions.csv");

    @TempDir
    Path folder;

    private record Run(int status, String out, String err) {
        JsonNode json() throws IOException {
            assertThat(status).as(err).isZero();
            return new ObjectMapper().readTree(out);
        }
    }

    @Test
    void agreementEqualsScikitLearn() throws IOException {
        // study_fixtures.py wrote the tables, and their values by scikit-learn and the krippendorff package.
        JsonNode expected =
                new ObjectMapper().readTree(FIXTURES.resolve("expected.json").toFile());

        JsonNode actual = run(new AgreementCommand(), GRADES, "--predictions", PREDICTIONS, "--json", "-")
                .json();

        assertThat(expected.properties()).isNotEmpty().allSatisfy(entry -> {
            JsonNode value = actual.at(entry.getKey());
            assertThat(value.getNodeType())
                    .as(entry.getKey())
                    .isEqualTo(entry.getValue().getNodeType());
            assertThat(value.asDouble())
                    .as(entry.getKey())
                    .isCloseTo(entry.getValue().asDouble(), within(1e-9));
        });
    }

    @Test
    void aSpreadsheetsCopyInAnotherOrderGivesTheSameFigures() throws IOException {
        List<String> lines = new ArrayList<>(Files.readAllLines(GRADES));
        Collections.reverse(lines.subList(1, lines.size()));
        String text = String.join("\r\n", lines)
                .replace(',', ';')
                .replace("0.5", "0,5")
                .replace(";1;", ";Yes;");
        Path copy = Files.writeString(folder.resolve("copy.csv"), "\uFEFFRound 1;;\r\n\r\n" + text);

        assertThat(run(new AgreementCommand(), copy, "--json", "-").json().get("graders"))
                .isEqualTo(run(new AgreementCommand(), GRADES, "--json", "-")
                        .json()
                        .get("graders"));
    }

    @Test
    void evaluateGivesTheFiguresOfTheApi() throws IOException {
        Estimate auc = Evaluation.of(LabelTables.read(PREDICTIONS), LabelTables.read(GRADES))
                .label("IRF")
                .get(Metric.AUC);

        Run run = run(new EvaluateCommand(), PREDICTIONS, GRADES, "--json", "-");

        assertThat(run.json().at("/labels/IRF/auc").asDouble())
                .isEqualTo(auc.value().orElseThrow());
        assertThat(run.json().at("/labels/IRF/auc_interval/0").asDouble())
                .isEqualTo(auc.low().orElseThrow());
        assertThat(run.json().at("/not_assessed/0").asText()).isEqualTo("RPD");
        assertThat(run.err()).contains("could not grade", "row 7 study/scans/5.png");
    }

    @Test
    void printsTablesAndWritesTheReport() throws IOException {
        Path truth = Files.writeString(folder.resolve("truth.csv"), "image,SRF\n1.png,1\n2.png,0\nlost.png,1\n");

        Run run = run(new EvaluateCommand(), PREDICTIONS, truth, "--report", folder, "--threshold", "srf=0");

        assertThat(run.out()).containsPattern("SRF\\) +1 +1 +0 +0 ");
        assertThat(run.err()).contains("row 4 lost.png");
        assertThat(folder.resolve("study.html")).content().contains("unmatched").doesNotContain("lost.png");
        assertThat(folder.resolve("figures/roc-SRF.png")).isNotEmptyFile();
    }

    @Test
    void badInputAndUsageAreOneLineAndStatusTwo() throws IOException {
        Path grades = Files.copy(GRADES, folder.resolve("grades.csv"));

        assertThat(List.of(
                        run(new AgreementCommand(), folder.resolve("none.csv")),
                        run(new AgreementCommand(), grades, "--json", grades),
                        run(new AgreementCommand(), grades, "--report", grades),
                        run(new AgreementCommand(), grades, "--bootstrap", "-1"),
                        run(new EvaluateCommand(), grades, PREDICTIONS),
                        run(new EvaluateCommand(), PREDICTIONS, grades, "--threshold", "SFR=0.5")))
                .allSatisfy(run -> {
                    assertThat(run.status()).isEqualTo(2);
                    assertThat(run.err()).hasLineCount(1);
                });
        assertThat(grades).hasSameBinaryContentAs(GRADES);
    }

    @Test
    void studiesTheEightKermanyReadings() throws IOException {
        Path readings = SharedFiles.require("data/kermany/eight-readings.csv");

        JsonNode study = run(new AgreementCommand(), readings, "--json", "-").json();

        assertThat(study.get("graders")).hasSize(8);
        assertThat(study.get("images").asInt() + study.get("unagreed_images").asInt())
                .isEqualTo(40);
    }

    private static Run run(Object command, Object... arguments) {
        StringWriter out = new StringWriter();
        StringWriter err = new StringWriter();
        int status = Commands.of(command)
                .setOut(new PrintWriter(out))
                .setErr(new PrintWriter(err))
                .execute(Stream.of(arguments).map(Object::toString).toArray(String[]::new));
        return new Run(status, out.toString(), err.toString());
    }
}
