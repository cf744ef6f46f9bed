package org.octgrader.train.torch;

import java.util.SplittableRandom;
import java.util.function.BiConsumer;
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
        return new Model(network, head, new Parameters(network, head, new SplittableRandom(seed)));
    }

    /** Returns a view of the first stages, on the same weights. */
    public Model before(int stage) {
        return new Model(network.before(stage), head, parameters);
    }

    public Tensor featureMaps(Tensor input, boolean training) {
        return featureMaps(input, training, (name, activation) -> {});
    }

    public Tensor featureMaps(Tensor input, boolean training, BiConsumer<String, Tensor> observer) {
        Tensor laidOut = input.dim() == 4 ? input.contiguous(torch.MemoryFormat.ChannelsLast) : input;
        return network.apply(new TorchLayers(parameters, network.dimensions(), training, observer), laidOut);
    }

    /** Returns the pooled, normalised features, as [batch, features]. */
    public Tensor features(Tensor input, boolean training) {
        Tensor featureMaps = featureMaps(input, training);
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
