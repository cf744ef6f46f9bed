package org.octgrader.train;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.octgrader.bundle.BiomarkerModel;
import org.octgrader.bundle.Bundle;
import org.octgrader.grading.Biomarker;
import org.octgrader.grading.Call;
import org.octgrader.inference.OctGrader;
import org.octgrader.staging.Stage;
import org.octgrader.staging.StageFinding;
import org.octgrader.staging.Staging;
import org.octgrader.synthetic.SyntheticRetina;

/** Trains both models on drawings, which have the atrophy that the real data lack. It shows the path, not accuracy. */
@Tag("slow")
class SyntheticPipelineTest {
    @TempDir
    static Path folder;

    private static Training training;
    private static Bundle bundle;

    @BeforeAll
    static void train() throws IOException {
        Path labels =
                SyntheticTable.write(folder, 264, 1, Biomarker.HEALTHY, Biomarker.GA, Biomarker.SRF, Biomarker.DRUSEN);
        training = Training.on(labels).startFromRandom().checkpoints(folder.resolve("checkpoints"));
        Bundle biomarkers = training.biomarkers(Recipe.EMBEDDED.withSize(96, 48).withEpochs(10));
        bundle = training.staging(biomarkers, StagerRecipe.EMBEDDED.withEpochs(40));
    }

    @Test
    void atrophyIsStagedOnceThereIsEvidenceForIt() {
        try (OctGrader grader = OctGrader.builder().bundle(bundle).build()) {
            Staging atrophic = grader.grade(
                            SyntheticRetina.of(1001, Biomarker.GA).volume(25, 192, 192))
                    .staging();
            assertThat(atrophic.stage()).isEqualTo(Stage.GEOGRAPHIC_ATROPHY);
            assertThat(atrophic.notAssessed()).isEmpty();
            assertThat(atrophic.bScanClasses().get(12)).contains(StageFinding.MA);
            assertThat(grader.grade(SyntheticRetina.of(1002).volume(25, 192, 192))
                            .staging()
                            .call(StageFinding.MA))
                    .isEqualTo(Call.ABSENT);
        }
    }

    @Test
    void calibrationRepairsAWrongThreshold() throws IOException {
        Path others = SyntheticTable.write(
                Files.createDirectory(folder.resolve("others")), 24, 1, Biomarker.SRF, Biomarker.HEALTHY);
        BiomarkerModel model = bundle.manifest().biomarkers();
        List<BiomarkerModel.Output> deaf = model.outputs().stream()
                .map(output -> new BiomarkerModel.Output(output.label(), 0.9999999, null, output.evidence(), null))
                .toList();
        Bundle broken = bundle.with(bundle.manifest().withBiomarkers(model.withOutputs(deaf, "")), Map.of());
        assertThat(List.of(broken, Training.on(others).calibrate(broken)))
                .map(SyntheticPipelineTest::findsFluid)
                .containsExactly(false, true);
    }

    private static boolean findsFluid(Bundle models) {
        try (OctGrader grader = OctGrader.builder().bundle(models).build()) {
            return grader.grade(SyntheticRetina.of(1003, Biomarker.SRF).bScan())
                            .biomarkers()
                            .count(Biomarker.SRF)
                            .orElseThrow()
                    == 1;
        }
    }
}
