package org.octgrader.train.torch;

import java.util.SplittableRandom;
import java.util.random.RandomGenerator;
import java.util.stream.LongStream;
import org.bytedeco.pytorch.ScalarTypeOptional;
import org.bytedeco.pytorch.Tensor;
import org.bytedeco.pytorch.TensorOptional;
import org.bytedeco.pytorch.TensorVector;
import org.bytedeco.pytorch.global.torch;
import org.octgrader.train.network.Head;
import org.octgrader.train.network.Network;

/** A network and its head, with weights. Results belong to the caller's {@code PointerScope}. Not thread-safe. */
public record Model(Network network, Head head, Parameters parameters) implements AutoCloseable {
    /** Returns a model with seeded random weights, which the caller closes. */
    public static Model create(Network network, Head head, long seed) {
        RandomGenerator random = new SplittableRandom(seed);
        Parameters parameters = new Parameters();
        parameters.addNetwork(network, random);
        parameters.addNorm(Head.NORM, head.features(network), random);
        parameters.addLinear(Head.NAME, 0.005, random, head.outputs(), head.features(network));
        return new Model(network, head, parameters);
    }

    /** Returns the layers before the head. */
    public WeightedNetwork body() {
        return new WeightedNetwork(network, parameters);
    }

    /** Returns the pooled, normalised features, as [batch, features]. */
    public Tensor features(Tensor input, boolean training) {
        Tensor featureMaps = body().apply(input, training).to(torch.ScalarType.Float);
        long[] axes = LongStream.range(2, featureMaps.dim()).toArray();
        Tensor mean = featureMaps.mean(axes, false, new ScalarTypeOptional());
        Tensor pooled = head.withMaximum() ? torch.cat(new TensorVector(featureMaps.amax(axes, false), mean), 1) : mean;
        return parameters.normalise(pooled, Head.NORM, training);
    }

    public Tensor classify(Tensor features, boolean withDropout) {
        return torch.linear(
                torch.dropout(features, head.dropout(), withDropout),
                parameters.get(Head.WEIGHT),
                new TensorOptional(parameters.get(Head.BIAS)));
    }

    public Tensor logits(Tensor input, boolean training) {
        return classify(features(input, training), training);
    }

    @Override
    public void close() {
        parameters.close();
    }
}
