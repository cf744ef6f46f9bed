package org.octgrader.train.biomarkers;

import java.util.Arrays;
import java.util.List;
import org.bytedeco.pytorch.Scalar;
import org.bytedeco.pytorch.Tensor;
import org.bytedeco.pytorch.TensorOptional;
import org.bytedeco.pytorch.global.torch;
import org.octgrader.train.data.BalancedSampler;
import org.octgrader.train.data.Example;
import org.octgrader.train.data.Sample;

/** Weighted binary cross-entropy. An unknown label adds nothing, and a possible one is a soft target that counts less. */
final class MaskedLoss {
    private static final long MEAN = 1;
    private static final float TRUST_IN_POSSIBLE = 0.3f;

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

    /** Returns how much a label's value counts in the loss. */
    static float trust(float value) {
        return Float.isNaN(value) ? 0 : value == 0 || value == 1 ? 1 : TRUST_IN_POSSIBLE;
    }

    /** Returns the logits that make this loss least for a model that sees nothing. */
    float[] priorLogOdds() {
        return priorLogOdds.clone();
    }

    /** Takes logits whose last two axes are the batch and the labels. */
    Tensor of(Tensor logits, List<Sample> batch) {
        int labels = positiveWeights.length;
        float[] targets = new float[batch.size() * labels];
        float[] trust = new float[targets.length];
        for (int i = 0; i < targets.length; i++) {
            float label = batch.get(i / labels).labels()[i % labels];
            targets[i] = Float.isNaN(label) ? 0 : label;
            trust[i] = trust(label);
        }
        return of(logits, Tensor.create(targets, batch.size(), labels), Tensor.create(trust, batch.size(), labels));
    }

    /** Takes logits whose last axis is the labels. Every member, if there is an axis for them, has the same targets. */
    Tensor of(Tensor logits, Tensor targets, Tensor trust) {
        Tensor smoothed = targets.mul(new Scalar(1 - smoothing)).add(new Scalar(smoothing / 2));
        return torch.binary_cross_entropy_with_logits(
                logits,
                smoothed.expand_as(logits),
                new TensorOptional(trust.expand_as(logits)),
                new TensorOptional(Tensor.create(positiveWeights)),
                MEAN);
    }
}
