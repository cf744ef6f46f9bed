package org.octgrader.train;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import org.octgrader.bundle.Bundle;
import org.octgrader.bundle.StagerModel;
import org.octgrader.grading.Biomarker;
import org.octgrader.inference.OctGrader;
import org.octgrader.staging.Staging;
import org.octgrader.synthetic.SyntheticRetina;
import org.octgrader.train.plan.Progress;
import org.octgrader.train.staging.StagerTraining;

/** Each paper-size network builds, takes a step, exports and grades. One step on drawings teaches it nothing. */
@Tag("slow")
class PaperPresetsTest {
    @TempDir
    Path folder;

    private final List<Progress> steps = new ArrayList<>();

    @Test
    void theBiomarkerPreset() throws IOException {
        Recipe oneStep = Recipe.PAPER.withSchedules(
                null, Recipe.PAPER.members().withEpochs(1).withBatchSize(4));
        // The table's two folds make two of the ten members. Training also fails if the export differs from the
        // trainer.
        Bundle bundle = training(1).biomarkers(oneStep);
        assertThat(steps).singleElement().matches(step -> step.loss() > 0);
        assertThat(bundle.file("member-0.int8.onnx").length).isBetween(35_000_000, 36_500_000);
        assertThat(bundle.manifest().selfTest().get("int8")).hasSize(2 * 11);
    }

    @ParameterizedTest
    @ValueSource(booleans = {false, true})
    void theStagerPresets(boolean threeDimensional) throws IOException {
        StagerRecipe preset = threeDimensional ? StagerRecipe.RESNET_3D : StagerRecipe.PAPER;
        Training training = training(9);
        Bundle biomarkers = training.biomarkers(Recipe.EMBEDDED.withSize(64, 32).withEpochs(1));
        steps.clear();
        StagerRecipe oneStep = preset.withSchedules(
                preset.encoder().withEpochs(1).withBatchSize(2),
                preset.classifiers().withEpochs(1).withBatchSize(2));
        // A table large enough for Training to accept would take these networks far too long.
        Bundle bundle = new StagerTraining(biomarkers, oneStep, training.settings()).run();
        assertThat(steps).hasSize(threeDimensional ? 4 : 5).allMatch(step -> step.loss() > 0);

        try (OctGrader grader = OctGrader.builder().bundle(ungated(bundle)).build()) {
            Staging staging =
                    grader.grade(SyntheticRetina.of(7).volume(11, 192, 192)).staging();
            assertThat(staging.findings().values())
                    .hasSize(4)
                    .allMatch(finding -> finding.runs().probabilities().size() == 10);
            assertThat(staging.bScanClasses()).hasSize(11);
        }
    }

    private Training training(int bScans) throws IOException {
        Path labels = SyntheticTable.write(folder, 4, bScans, Biomarker.HEALTHY, Biomarker.SRF);
        return Training.on(labels)
                .startFromRandom()
                .checkpoints(folder.resolve("checkpoints"))
                .progress(steps::add);
    }

    private static Bundle ungated(Bundle bundle) {
        StagerModel stager = bundle.manifest().stager();
        List<StagerModel.Classifier> classifiers = stager.classifiers().stream()
                .map(gated -> new StagerModel.Classifier(gated.finding(), gated.graph(), 0.5, 0.8, null))
                .toList();
        StagerModel open = new StagerModel(
                stager.kind(),
                stager.input(),
                stager.encoder(),
                classifiers,
                stager.dropout(),
                stager.leastSlices(),
                stager.mostSlices(),
                "");
        return bundle.with(bundle.manifest().withStager(open), Map.of());
    }
}
