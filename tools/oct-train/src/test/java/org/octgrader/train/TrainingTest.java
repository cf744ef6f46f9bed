package org.octgrader.train;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CancellationException;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.octgrader.bundle.Bundle;
import org.octgrader.bundle.Make;
import org.octgrader.errors.InputException;
import org.octgrader.grading.Biomarker;
import org.octgrader.grading.Label;
import org.octgrader.inference.OctGrader;
import org.octgrader.result.Grading;
import org.octgrader.scan.Vendor;
import org.octgrader.synthetic.SyntheticRetina;
import org.octgrader.testing.Pictures;
import org.octgrader.train.biomarkers.FoldModels;
import org.octgrader.train.plan.Schedule;
import org.octgrader.train.staging.StagerTraining;

class TrainingTest {
    private static final Recipe TINY = Recipe.EMBEDDED
            .withSize(64, 32)
            .withSchedules(null, new Schedule(Schedule.Optimiser.ADAM, 3, 8, 1e-3, 0.05));

    @TempDir
    static Path folder;

    private static Path labels;
    private static Bundle bundle;

    @BeforeAll
    static void train() throws IOException {
        labels = SyntheticTable.write(folder, 12, 1, Biomarker.HEALTHY, Biomarker.SRF);
        bundle = training(labels, "whole").biomarkers(TINY);
    }

    @Test
    void aBundleWithTooLittleEvidenceLoadsAndAssessesNothing() {
        bundle.write(folder.resolve("bundle.zip"));
        try (OctGrader grader =
                OctGrader.builder().bundle(folder.resolve("bundle.zip")).build()) {
            Grading result = grader.grade(SyntheticRetina.of(99).bScan());
            assertThat(result.biomarkers().notAssessed()).isEqualTo(Biomarker.ALL);
            assertThat(result.biomarkers()
                            .bScans()
                            .get(0)
                            .finding(Biomarker.SRF)
                            .rawProbability())
                    .isPresent();
        }
        assertThat(bundle.manifest().biomarkers().members()).hasSize(5);
        assertThat(bundle.file(Bundle.MODEL_CARD))
                .asString(StandardCharsets.UTF_8)
                .contains("| SRF | **no** | 0.500 | 6 |")
                .doesNotContain("P1");
    }

    @Test
    void aColumnThatIsNamedBecomesAnOutputAndMayHaveExtents() throws IOException {
        Path table = Files.writeString(
                folder.resolve("own.csv"), Files.readString(labels).replace(",SRF,", ",SHRM,"));
        Path extents =
                Files.writeString(folder.resolve("own-extents.csv"), "image,biomarker,from,to\neye1,shrm,0.25,0.75\n");
        Label shrm = Label.of("SHRM");

        Bundle own =
                training(table, "own").extents(extents).ownLabels(List.of(shrm)).biomarkers(TINY.withEpochs(1));

        assertThat(own.manifest().biomarkers().outputs()).last().satisfies(output -> {
            assertThat(output.label()).isEqualTo(shrm);
            assertThat(output.evidence().positivePatients()).isEqualTo(6);
        });
        assertThatThrownBy(() ->
                        training(labels, "unused").ownLabels(List.of(shrm)).biomarkers(TINY))
                .hasMessageContaining("has no column for the label SHRM");
    }

    @Test
    void anInterruptedRunResumesToTheSameWeights() {
        Training stopped = training(labels, "stopped").progress(progress -> {
            if (progress.step() == 2) {
                Thread.currentThread().interrupt();
            }
        });
        assertThatThrownBy(() -> stopped.biomarkers(TINY)).isInstanceOf(CancellationException.class);
        assertThat(Thread.interrupted()).isTrue();

        List<Integer> steps = new ArrayList<>();
        Bundle resumed = training(labels, "stopped")
                .progress(progress -> steps.add(progress.step()))
                .biomarkers(TINY);
        assertThat(steps).containsExactly(3, 4, 5);
        assertThat(resumed.digest()).isEqualTo(bundle.digest());
    }

    @Test
    void theModelThatScoresAFoldNeverLearnsFromIt() throws IOException {
        // The patients of fold 0 get other pictures. That fold's model must not notice, and the others must.
        for (int patient : new int[] {0, 1, 4, 5, 8, 9}) {
            Pictures.save(
                    SyntheticRetina.of(500 + patient).bScan().image(), folder.resolve("other" + patient + ".png"));
        }
        Path altered = Files.writeString(
                folder.resolve("altered.csv"), Files.readString(labels).replaceAll("eye([014589]),", "other$1.png,"));
        Bundle other = training(altered, "whole").biomarkers(TINY);
        assertThat(other.file("fold-0.shared.int8.onnx")).isEqualTo(bundle.file("fold-0.shared.int8.onnx"));
        assertThat(other.file("fold-0.member-3.float.onnx")).isEqualTo(bundle.file("fold-0.member-3.float.onnx"));
        assertThat(other.file("fold-1.shared.float.onnx")).isNotEqualTo(bundle.file("fold-1.shared.float.onnx"));
        assertThat(other.file("shared.float.onnx")).isNotEqualTo(bundle.file("shared.float.onnx"));
    }

    @Test
    void aStagerIsNotScoredOnPatientsThatTheEnsembleSaw() {
        Bundle lean = FoldModels.leftOutOf(bundle);

        assertThat(lean.fileNames()).noneMatch(name -> name.startsWith("fold-"));
        assertThatThrownBy(() -> new StagerTraining(
                                lean,
                                StagerRecipe.EMBEDDED,
                                training(labels, "unused").settings())
                        .run())
                .hasMessageContaining("was trained on these very B-scans");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            eye1,SRF,0.5,0.25,1  | row 2 has no range
            eye1,SRF,40,120,1    | in column from
            eye1,SFR,0.25,0.5,1  | row 2 names no label that is trained
            other,SRF,0.25,0.5,1 | names no B-scan of
            """)
    void namesWhatIsWrongWithTheExtents(String row, String cause) throws IOException {
        Path extents = Files.writeString(folder.resolve("extents.csv"), "image,biomarker,from,to,value\n" + row);

        assertThatThrownBy(() -> training(labels, "unused").extents(extents).biomarkers(TINY))
                .isInstanceOf(InputException.class)
                .hasMessageContaining(cause);
    }

    @Test
    void aTableTooSmallForAnyStageIsRefusedBeforeAScanIsRead() throws IOException {
        StringBuilder table = new StringBuilder("image,patient,MNV,MA,DRUSEN,NORMAL\n");
        for (int patient = 0; patient < 6; patient++) {
            table.append("nowhere" + patient + ",P" + patient + (patient < 2 ? ",1,0,0,0\n" : ",0,0,0,1\n"));
        }
        Path volumes = Files.writeString(folder.resolve("six.csv"), table);

        assertThatThrownBy(() -> training(volumes, "unused").staging(bundle, StagerRecipe.EMBEDDED))
                .isInstanceOf(InputException.class)
                .hasMessageContainingAll("volumes with fluid from 2 patients", "Add 28 more");
    }

    @Test
    void calibrationOnTooFewPatientsChangesNoOutputAndSaysHowManyItNeeds() throws IOException {
        Path others = Files.writeString(
                folder.resolve("few.csv"), Files.readString(labels).replaceAll("(?m)^eye1[01],.*\n", ""));
        List<String> summary = new ArrayList<>();
        Training zeiss =
                training(others, "unused").devices(List.of(Vendor.ZEISS)).summary(summary::add);

        Bundle calibrated = zeiss.calibrate(zeiss.calibrate(bundle));

        assertThat(calibrated.manifest().calibrations()).singleElement().satisfies(calibration -> {
            assertThat(calibration.make()).isEqualTo(Make.of(Vendor.ZEISS));
            assertThat(calibration.outputs())
                    .isEqualTo(bundle.manifest().biomarkers().outputs());
        });
        assertThat(summary).anyMatch(line -> line.startsWith("SRF") && line.contains("5 more patients with it"));
        assertThat(calibrated.file(Bundle.MODEL_CARD))
                .asString(StandardCharsets.UTF_8)
                .containsOnlyOnce("# Calibration")
                .contains("# Model card");
        assertThatThrownBy(() -> training(labels, "unused").calibrate(bundle)).hasMessageContaining("was trained on");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            ,patient,   | ,person,   | has no patient column
            P2,1,       | P0,1,      | line 4 puts a patient in a second fold
            eye3,0,     | eye3,7,    | line 5 names B-scan 7 of 1
            eye3,0,     | eye2,0,    | gives another patient
            eye3,0,     | lost,0,    | lost
            """)
    void namesWhatIsWrongWithATable(String right, String wrong, String cause) throws IOException {
        Path table = Files.writeString(
                folder.resolve("wrong.csv"), Files.readString(labels).replace(right, wrong));
        assertThatThrownBy(() -> training(table, "unused").biomarkers(TINY))
                .isInstanceOf(InputException.class)
                .hasMessageContaining(cause);
    }

    private static Training training(Path table, String checkpoints) {
        return Training.on(table).startFromRandom().threads(1).checkpoints(folder.resolve(checkpoints));
    }
}
