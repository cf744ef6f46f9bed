package org.octgrader.train.biomarkers;

import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import org.bytedeco.javacpp.PointerScope;
import org.bytedeco.pytorch.NoGradGuard;
import org.bytedeco.pytorch.Tensor;
import org.octgrader.bundle.BiomarkerModel;
import org.octgrader.bundle.Bundle;
import org.octgrader.bundle.Graph;
import org.octgrader.bundle.Manifest;
import org.octgrader.grading.BScanGrade;
import org.octgrader.grading.Biomarker;
import org.octgrader.grading.Ensemble;
import org.octgrader.inference.Precision;
import org.octgrader.resampling.ModelInput;
import org.octgrader.scan.GreyImage;
import org.octgrader.train.data.Example;
import org.octgrader.train.onnx.ActivationRanges;
import org.octgrader.train.onnx.GraphExport;
import org.octgrader.train.run.Settings;
import org.octgrader.train.torch.Model;
import org.octgrader.train.torch.Tensors;

/** Turns trained weights into a draft bundle, and checks that its float graphs compute what the trainer does. */
@SuppressWarnings("try") // Scopes and guards act by being open.
record EnsembleExport(TrainedEnsemble ensemble, ModelInput input, Settings settings) {
    private static final double TOLERANCE = 1e-3;

    /** The int8 ranges come from {@code frames}. */
    Bundle draft(List<GreyImage> frames, String trainingSet) {
        Model trunk = ensemble.trunk();
        ActivationRanges shared = trunk == null ? null : new ActivationRanges(trunk);
        List<ActivationRanges> members =
                ensemble.members().stream().map(ActivationRanges::new).toList();
        for (int first = 0; first < frames.size(); first += ActivationRanges.BATCH) {
            try (PointerScope scope = new PointerScope();
                    NoGradGuard noGradients = new NoGradGuard()) {
                Tensor pictures = Tensors.pictures(
                        input, frames.subList(first, Math.min(frames.size(), first + ActivationRanges.BATCH)));
                Tensor memberInput = shared == null ? pictures : shared.observe(pictures);
                for (ActivationRanges member : members) {
                    try (PointerScope memberScope = new PointerScope()) {
                        member.observe(memberInput);
                    }
                }
            }
        }
        GraphExport export = new GraphExport();
        Graph trunkGraph = shared == null ? null : export.trunk(shared);
        List<Graph> graphs = IntStream.range(0, members.size())
                .mapToObj(number -> export.member(number, members.get(number), shared != null))
                .toList();
        List<BiomarkerModel.Output> outputs = Biomarker.ALL.stream()
                .map(biomarker -> BiomarkerModel.Output.of(biomarker, 0.5))
                .toList();
        BiomarkerModel model =
                new BiomarkerModel(input, trunkGraph, graphs, List.of(), outputs, "not yet measured", trainingSet);
        return Bundle.of(
                new Manifest(settings.name(), settings.terms(), List.of(), model, null, Map.of()), export.files());
    }

    /** Returns the largest gap between the ensemble's logits in the float graphs and in the trainer. */
    double floatError(Bundle draft, List<Example> examples) {
        List<BScanGrade> graded =
                new Predictions(draft, Precision.FLOAT, settings.threads()).of(examples, Example::scan);
        double largest = 0;
        for (int i = 0; i < examples.size(); i++) {
            double[] expected = Ensemble.meanLogits(trainerLogits(examples.get(i)));
            for (Biomarker biomarker : Biomarker.ALL) {
                // Past this, a probability is too close to 1 to give its logit back, and no call depends on it.
                if (Math.abs(expected[Biomarker.ALL.indexOf(biomarker)]) < 20) {
                    double actual = Ensemble.logit(BiomarkerEvidence.probability(graded.get(i), biomarker));
                    largest = Math.max(largest, Math.abs(actual - expected[Biomarker.ALL.indexOf(biomarker)]));
                }
            }
        }
        if (largest > TOLERANCE) {
            throw new IllegalStateException(
                    "The exported float graphs differ from the trainer by " + largest + " logits");
        }
        return largest;
    }

    private List<float[]> trainerLogits(Example example) {
        try (PointerScope scope = new PointerScope();
                NoGradGuard noGradients = new NoGradGuard()) {
            Tensor picture = Tensors.pictures(input, List.of(input.frame(example.scan())));
            Model trunk = ensemble.trunk();
            Tensor memberInput = trunk == null ? picture : trunk.featureMaps(picture, false);
            List<float[]> logits = new ArrayList<>();
            for (Model member : ensemble.members()) {
                try (PointerScope memberScope = new PointerScope()) {
                    logits.add(Tensors.values(member.logits(memberInput, false)));
                }
            }
            return logits;
        }
    }
}
