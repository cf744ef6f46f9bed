package org.octgrader.inference;

import java.nio.FloatBuffer;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Random;
import java.util.Set;
import java.util.stream.IntStream;
import org.octgrader.bundle.StagerModel;
import org.octgrader.inference.OnnxRuntime.Outputs;
import org.octgrader.inference.OnnxRuntime.Tensor;
import org.octgrader.logits.Ensemble;
import org.octgrader.resampling.ModelInput;
import org.octgrader.staging.BScanRules;
import org.octgrader.staging.DropoutRuns;
import org.octgrader.staging.StageFinding;
import org.octgrader.staging.VolumeFinding;

/**
 * The stager's second stage. ONNX Runtime deletes dropout nodes, so the masks are drawn here and passed in; each network
 * then runs once, and only its last layer runs for every mask. Thread-safe.
 */
final class VolumeClassifiers {
    private static final int RUNS = DropoutRuns.COUNT;
    private static final String MASKS = "masks";

    private final StagerModel model;
    private final Map<StageFinding, OnnxGraph> graphs = new EnumMap<>(StageFinding.class);

    VolumeClassifiers(StagerModel model, Sessions sessions) {
        this.model = model;
        for (StagerModel.Classifier classifier : assessed()) {
            graphs.put(classifier.finding(), sessions.get(classifier.graph()));
        }
    }

    List<StagerModel.Classifier> assessed() {
        return assessed(model);
    }

    static List<StagerModel.Classifier> assessed(StagerModel model) {
        return model.classifiers().stream()
                .filter(StagerModel.Classifier::isAssessed)
                .toList();
    }

    /** Returns the fewest slices that the networks can be given. */
    int leastSlices() {
        return model.kind() == StagerModel.Kind.VOLUME_3D ? Math.max(2, model.leastSlices()) : 2;
    }

    VolumeFinding classify(
            StagerModel.Classifier classifier, List<Slice> slices, long seed, Cancellation cancellation) {
        float[] logOdds = logOdds(classifier, slices, seed, cancellation);
        List<Double> runs = IntStream.range(0, RUNS)
                .mapToObj(run -> Ensemble.sigmoid(logOdds[run]))
                .toList();
        return new VolumeFinding(new DropoutRuns(runs), classifier.threshold(), classifier.marginThreshold());
    }

    /** Returns each run's second logit less its first, whose sigmoid is the two-class softmax. */
    float[] logOdds(StagerModel.Classifier classifier, List<Slice> slices, long seed, Cancellation cancellation) {
        OnnxGraph graph = Objects.requireNonNull(graphs.get(classifier.finding()));
        int features = (int) graph.inputSize(MASKS, 1);
        if (features < 1 || graph.input().equals(MASKS)) {
            throw graph.contradiction("must take the volume first, then masks with a fixed number of features");
        }
        String output = graph.outputOrFirst(OnnxGraph.LOGITS);
        try (Tensor input = model.kind() == StagerModel.Kind.VOLUME_3D ? centralPictures(slices) : stacked(slices);
                Tensor masks =
                        masks(features, seed * 31 + classifier.finding().name().hashCode());
                Outputs result = graph.run(Map.of(graph.input(), input, MASKS, masks), Set.of(output), cancellation)) {
            float[] logits = graph.values(result, output, 2, RUNS, 2).numbers();
            float[] logOdds = new float[RUNS];
            for (int run = 0; run < RUNS; run++) {
                logOdds[run] = logits[2 * run + 1] - logits[2 * run];
            }
            return logOdds;
        }
    }

    /** {@link Random}'s sequence is fixed by its specification, so a seed means the same masks on every JDK. */
    private Tensor masks(int features, long seed) {
        Random random = new Random(seed);
        float[] masks = new float[RUNS * features];
        for (int i = 0; i < masks.length; i++) {
            masks[i] = random.nextDouble() < model.dropout() ? 0 : (float) (1 / (1 - model.dropout()));
        }
        return Tensor.of(FloatBuffer.wrap(masks), RUNS, features);
    }

    private static Tensor stacked(List<Slice> slices) {
        int features = slices.get(0).latent().length;
        float[] values = new float[features * slices.size()];
        for (int slice = 0; slice < slices.size(); slice++) {
            float[] latent = slices.get(slice).latent();
            for (int feature = 0; feature < features; feature++) {
                values[feature * slices.size() + slice] = latent[feature];
            }
        }
        return Tensor.of(FloatBuffer.wrap(values), 1, 1, features, slices.size());
    }

    private Tensor centralPictures(List<Slice> slices) {
        ModelInput input = Objects.requireNonNull(model.input());
        List<Integer> chosen = BScanRules.centralSelection(slices.size(), model.leastSlices() / 2);
        int plane = input.width() * input.height();
        FloatBuffer values = FloatBuffer.allocate(input.channels() * chosen.size() * plane);
        for (int channel = 0; channel < input.channels(); channel++) {
            for (int index : chosen) {
                values.put(slices.get(index).latent(), channel * plane, plane);
            }
        }
        return Tensor.of(values.flip(), 1, input.channels(), chosen.size(), input.height(), input.width());
    }
}
