package org.octgrader.train.torch;

import java.util.SplittableRandom;
import java.util.random.RandomGenerator;
import org.bytedeco.pytorch.Tensor;
import org.bytedeco.pytorch.TensorOptional;
import org.bytedeco.pytorch.global.torch;

/**
 * A small network along the slices of a volume, whose answer can only rise when a lesion's logit does. Every step keeps
 * that order: the highest of a slice's logits, rising curves, a convolution and a last layer whose weights are
 * exponentials and so positive, and the maximum over the slices. No step averages over the volume, so its length does not
 * dilute a lesion. Results belong to the caller's {@code PointerScope}. Not thread-safe.
 *
 * @param inputs which of a slice's logits it reads
 * @param signs for each of those, 1 for a lesion, or -1 for HEALTHY, which speaks against one
 * @param direction 1 where the finding is a lesion, or -1 where it is the lack of any
 * @param dropout the share of pooled features that are dropped
 */
@SuppressWarnings("ArrayRecordComponent") // Never compared.
public record MonotoneModel(long[] inputs, float[] signs, int direction, double dropout, Parameters parameters)
        implements AutoCloseable {
    /** How many rising curves each slice's logit goes through, centred from doubtful to sure. */
    public static final int CURVES = 8;

    /** How many neighbouring slices a feature sees. */
    public static final int WINDOW = 5;

    public static final int FEATURES = 32;

    /** Added to each logit before the highest is taken. */
    public static final String OFFSETS = "offsets";

    // Layers, each with a weight that is stored as its logarithm, and a bias.
    public static final String CURVE = "curve";
    public static final String NEIGHBOURS = "neighbours";
    public static final String LAST = "last";

    /** Returns a model with seeded weights, which starts as a soft form of "any B-scan shows it". The caller closes it. */
    public static MonotoneModel create(long[] inputs, float[] signs, int direction, double dropout, long seed) {
        RandomGenerator random = new SplittableRandom(seed);
        Parameters parameters = new Parameters();
        parameters.add(OFFSETS, 0, 0, random, inputs.length, 1);
        parameters.add(CURVE + ".weight", 0.3, 0.1, random, CURVES, 1);
        parameters.add(CURVE + ".bias", -1, 2, random, CURVES, 1);
        parameters.add(NEIGHBOURS + ".weight", -2, 1.3, random, FEATURES, CURVES, WINDOW);
        parameters.add(NEIGHBOURS + ".bias", -3, 0.7, random, FEATURES);
        parameters.add(LAST + ".weight", -1, 0.1, random, FEATURES, 1);
        parameters.add(LAST + ".bias", -4, 0, random, 1);
        return new MonotoneModel(inputs, signs, direction, dropout, parameters);
    }

    /** Takes logits as [batch, label, slice], and returns the pooled features as [batch, feature]. */
    public Tensor features(Tensor logits) {
        Tensor surest = logits.index_select(1, Tensor.create(inputs))
                .mul(Tensor.create(signs).unsqueeze(1))
                .add(parameters.get(OFFSETS))
                .amax(new long[] {1}, true);
        Tensor curves = surest.mul(weight(CURVE)).add(bias(CURVE)).sigmoid();
        long[] one = {1};
        Tensor windows = torch.convolution(
                curves,
                weight(NEIGHBOURS),
                new TensorOptional(bias(NEIGHBOURS)),
                one,
                new long[] {WINDOW / 2},
                one,
                false,
                new long[1],
                1);
        return windows.amax(new long[] {2}, false).sigmoid();
    }

    /** Returns two-class logits under dropout, the second class being "present". */
    public Tensor classify(Tensor features) {
        Tensor lesion =
                torch.dropout(features, dropout, true).matmul(weight(LAST)).add(bias(LAST));
        return lesion.mul(Tensor.create(new float[] {0, direction}));
    }

    @Override
    public void close() {
        parameters.close();
    }

    private Tensor weight(String layer) {
        return parameters.get(layer + ".weight").exp();
    }

    private Tensor bias(String layer) {
        return parameters.get(layer + ".bias");
    }
}
