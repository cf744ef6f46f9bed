package org.octgrader.train.biomarkers;

import java.util.List;
import java.util.Map;
import java.util.SplittableRandom;
import org.bytedeco.javacpp.PointerScope;
import org.bytedeco.pytorch.NoGradGuard;
import org.octgrader.bundle.BiomarkerModel;
import org.octgrader.bundle.Bundle;
import org.octgrader.bundle.Manifest;
import org.octgrader.grading.BScanGrade;
import org.octgrader.grading.Label;
import org.octgrader.inference.Precision;
import org.octgrader.logits.Ensemble;
import org.octgrader.resampling.ModelInput;
import org.octgrader.scan.GreyImage;
import org.octgrader.train.data.Example;
import org.octgrader.train.run.Settings;
import org.octgrader.train.torch.Tensors;

/** Turns trained weights into a draft bundle, and checks that its float graphs compute what the trainer does. */
@SuppressWarnings("try") // Scopes and guards act by being open.
record EnsembleExport(TrainedEnsemble ensemble, ModelInput input, List<Label> labels, Settings settings) {
    private static final double TOLERANCE = 1e-3;
    private static final int RANGE_PICTURES = 128;

    /** A draft calls everything present, so that every finding has extents, whatever threshold is fitted later. */
    private static final double DRAFT_THRESHOLD = Double.MIN_NORMAL;

    Bundle draft(List<Example> examples) {
        TrainedEnsemble.Graphs graphs = ensemble.export(fold -> frames(fold, examples));
        BiomarkerModel model = new BiomarkerModel(
                input,
                graphs.trunk(),
                graphs.members(),
                graphs.outputs(),
                labels.stream()
                        .map(label -> BiomarkerModel.Output.of(label, DRAFT_THRESHOLD))
                        .toList(),
                "not yet measured",
                Example.foldsFingerprint(examples));
        return Bundle.of(
                new Manifest(settings.name(), settings.terms(), List.of(), model, null, Map.of()), graphs.files());
    }

    /** Returns the largest gap between the ensemble's logits in the float graphs and in the trainer. */
    double floatError(Bundle draft, List<Example> examples) {
        List<BScanGrade> graded =
                new ExampleGrader(draft, Precision.FLOAT, settings.threads()).of(examples, Example::scan);
        double largest = 0;
        for (int i = 0; i < examples.size(); i++) {
            double[] expected = trainerLogits(examples.get(i));
            for (int label = 0; label < expected.length; label++) {
                // Past this, a probability is too close to 1 to give its logit back, and no call depends on it.
                if (Math.abs(expected[label]) < 20) {
                    double actual = Ensemble.logit(BiomarkerEvidence.probability(graded.get(i), labels.get(label)));
                    largest = Math.max(largest, Math.abs(actual - expected[label]));
                }
            }
        }
        if (largest > TOLERANCE) {
            throw new IllegalStateException(
                    "The exported float graphs differ from the trainer by " + largest + " logits");
        }
        return largest;
    }

    /** Returns frames as they are drawn for training without a fold, from which int8 ranges are taken. */
    private List<GreyImage> frames(int fold, List<Example> examples) {
        List<Example> seen =
                examples.stream().filter(example -> example.fold() != fold).toList();
        return new BScanLearning(input, labels.stream().map(Label::name).toList(), 0, 0)
                .frames(seen, Math.min(RANGE_PICTURES, seen.size()), new SplittableRandom(settings.seed()));
    }

    private double[] trainerLogits(Example example) {
        try (PointerScope scope = new PointerScope();
                NoGradGuard noGradients = new NoGradGuard()) {
            return Ensemble.meanLogits(ensemble.logits(Tensors.pictures(input, List.of(input.frame(example.scan())))));
        }
    }
}
