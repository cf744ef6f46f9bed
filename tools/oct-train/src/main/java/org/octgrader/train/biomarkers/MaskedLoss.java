package org.octgrader.train.biomarkers;

import java.util.Arrays;
import java.util.List;
import org.bytedeco.pytorch.Tensor;
import org.bytedeco.pytorch.TensorOptional;
import org.bytedeco.pytorch.global.torch;
import org.octgrader.train.data.BalancedSampler;
import org.octgrader.train.data.Example;

/** Weighted binary cross-entropy. An unknown label adds nothing, and a possible one is a soft target. */
final class MaskedLoss {
    private static final long MEAN = 1;

    private final float[] positiveWeights;
    private final float[] priorLogOdds;
    private final double smoothing;

    /** A positive weighs the largest label count over its own, raised to {@code exponent}. */
    MaskedLoss(List<Example> examples, double exponent, double smoothing) {
        double[] positives = BalancedSampler.positives(examples);
        double largest = Math.max(1, Arrays.stream(positives).max().orElseThrow());
        positiveWeights = new float[positives.length];
        priorLogOdds = new float[positives.length];
        for (int label = 0; label < positives.length; label++) {
            positiveWeights[label] = (float) Math.pow(largest / Math.max(1, positives[label]), exponent);
            double odds = (positives[label] + 1) / (examples.size() - positives[label] + 1);
            priorLogOdds[label] = (float) Math.log(positiveWeights[label] * odds);
        }
        this.smoothing = smoothing;
    }

    /** Returns the logits that make this loss least for a model that sees nothing. */
    float[] priorLogOdds() {
        return priorLogOdds.clone();
    }

    Tensor of(Tensor logits, List<Example> batch) {
        int labels = positiveWeights.length;
        float[] targets = new float[batch.size() * labels];
        float[] known = new float[targets.length];
        for (int i = 0; i < targets.length; i++) {
            float label = batch.get(i / labels).label(i % labels);
            if (!Float.isNaN(label)) {
                targets[i] = (float) (label + smoothing * (0.5 - label));
                known[i] = 1;
            }
        }
        return torch.binary_cross_entropy_with_logits(
                logits,
                Tensor.create(targets, batch.size(), labels),
                new TensorOptional(Tensor.create(known, batch.size(), labels)),
                new TensorOptional(Tensor.create(positiveWeights)),
                MEAN);
    }
}
