package org.octgrader.train.torch;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.random.RandomGenerator;
import java.util.stream.LongStream;
import org.bytedeco.javacpp.PointerScope;
import org.bytedeco.pytorch.InputArchive;
import org.bytedeco.pytorch.NoGradGuard;
import org.bytedeco.pytorch.OutputArchive;
import org.bytedeco.pytorch.Scalar;
import org.bytedeco.pytorch.Tensor;
import org.bytedeco.pytorch.TensorOptional;
import org.bytedeco.pytorch.global.torch;
import org.octgrader.train.network.Convolution;
import org.octgrader.train.network.Network;

/** The named weights of one model, in native memory until closed. Not thread-safe. */
@SuppressWarnings("try") // Scopes and guards act by being open.
public final class Parameters implements AutoCloseable {
    private static final double NORM_MOMENTUM = 0.05;

    private final Map<String, Tensor> tensors = new LinkedHashMap<>();
    private final List<Network> networks = new ArrayList<>();

    Parameters() {}

    /** Draws He-normal convolutions. */
    void addNetwork(Network network, RandomGenerator random) {
        networks.add(network);
        for (Convolution layer : network.convolutions()) {
            long[] shape = new long[2 + network.dimensions()];
            Arrays.fill(shape, layer.kernel());
            shape[0] = layer.outputs();
            shape[1] = layer.inputs();
            add(layer.name() + ".weight", 0, initialDeviation(layer, network.dimensions()), random, shape);
            addNorm(layer.norm(), layer.outputs(), random);
        }
    }

    /** Draws a last layer, which has a bias and no normalisation. */
    void addLinear(String name, double deviation, RandomGenerator random, long... shape) {
        add(name + ".weight", 0, deviation, random, shape);
        add(name + ".bias", 0, 0, random, shape[0]);
    }

    /** Applies a layer of {@link #addLinear} as a convolution that keeps the size, at the input's precision. */
    Tensor convolve(Tensor input, String name) {
        Tensor weight = get(name + ".weight").to(input.scalar_type());
        long[] ones = LongStream.range(2, weight.dim()).map(axis -> 1).toArray();
        long[] padding = LongStream.range(2, weight.dim())
                .map(axis -> weight.size(axis) / 2)
                .toArray();
        TensorOptional bias = new TensorOptional(get(name + ".bias").to(input.scalar_type()));
        return torch.convolution(input, weight, bias, ones, padding, ones, false, new long[ones.length], 1);
    }

    Tensor get(String name) {
        return Objects.requireNonNull(tensors.get(name), name);
    }

    /** Returns a copy of a tensor's values, in row-major order. */
    public float[] values(String name) {
        try (PointerScope scope = new PointerScope()) {
            return Tensors.values(get(name));
        }
    }

    /** Applies a batch normalisation, whose running statistics change in training. */
    Tensor normalise(Tensor input, String norm, boolean training) {
        return torch.batch_norm(
                input,
                new TensorOptional(get(norm + ".weight")),
                new TensorOptional(get(norm + ".bias")),
                new TensorOptional(get(norm + ".running_mean")),
                new TensorOptional(get(norm + ".running_var")),
                training,
                NORM_MOMENTUM,
                Convolution.NORM_EPSILON,
                false);
    }

    List<Tensor> trainable() {
        return tensors.values().stream().filter(Tensor::requires_grad).toList();
    }

    /** Takes every layer but the head from published weights. A grey input gets the sum of the colour filters. */
    public void startFrom(Safetensors file) {
        try (PointerScope scope = new PointerScope();
                NoGradGuard noGradients = new NoGradGuard()) {
            for (Map.Entry<String, Tensor> entry : tensors.entrySet()) {
                String name = entry.getKey();
                Tensor target = entry.getValue();
                if (name.startsWith("head.")) {
                    continue;
                }
                boolean colour = target.dim() > 2 && target.size(1) == 1 && file.size(name, 1) == 3;
                int copies = colour ? 3 : 1;
                float[] values = file.values(name, (int) target.numel() * copies);
                long filters = target.size(0);
                Tensor source = Tensor.create(values, filters, copies, values.length / (filters * copies));
                target.copy_(source.sum(1).reshape(target.shape()));
            }
            networks.get(0).convolutions().forEach(this::rescale);
        }
    }

    /**
     * Batch normalisation cancels a convolution's scale, but the scale sets how far a step moves it, and published
     * weights differ tenfold. Bringing them to the initial scale makes one learning rate suit them all.
     */
    private void rescale(Convolution layer) {
        Tensor weight = get(layer.name() + ".weight");
        double factor = initialDeviation(layer, networks.get(0).dimensions())
                / Math.sqrt(weight.square().mean().item_double());
        weight.mul_(new Scalar(factor));
        get(layer.norm() + ".running_mean").mul_(new Scalar(factor));
        get(layer.norm() + ".running_var").mul_(new Scalar(factor * factor));
    }

    private static double initialDeviation(Convolution layer, int dimensions) {
        return Math.sqrt(2 / (layer.outputs() * Math.pow(layer.kernel(), dimensions)));
    }

    /** Replaces the values of a tensor of one axis. */
    public void set(String name, float[] values) {
        try (PointerScope scope = new PointerScope();
                NoGradGuard noGradients = new NoGradGuard()) {
            get(name).copy_(Tensor.create(values));
        }
    }

    /** Takes each of its weights from a model that has them all. */
    public void startFrom(Parameters other) {
        try (PointerScope scope = new PointerScope();
                NoGradGuard noGradients = new NoGradGuard()) {
            tensors.forEach((name, tensor) -> tensor.copy_(other.get(name)));
        }
    }

    /** Rounds the convolutions to float16, which the float graph stores them in, so that it loses nothing more. */
    public void roundToHalfPrecision() {
        try (PointerScope scope = new PointerScope();
                NoGradGuard noGradients = new NoGradGuard()) {
            networks.stream()
                    .flatMap(network -> network.convolutions().stream())
                    .forEach(layer -> {
                        Tensor weight = get(layer.name() + ".weight");
                        weight.copy_(weight.to(torch.ScalarType.Half));
                    });
        }
    }

    /** Returns a tensor's values as float16 bit patterns. */
    public short[] halfPrecisionValues(String name) {
        try (PointerScope scope = new PointerScope()) {
            Tensor half = get(name).detach().to(torch.ScalarType.Half).contiguous();
            short[] bits = new short[(int) half.numel()];
            half.view(torch.ScalarType.Short).data_ptr_short().get(bits);
            return bits;
        }
    }

    void save(OutputArchive archive) {
        tensors.forEach((name, tensor) -> archive.write(key(name), tensor.detach(), true));
    }

    void load(InputArchive archive) {
        try (NoGradGuard noGradients = new NoGradGuard()) {
            tensors.forEach((name, tensor) -> {
                Tensor saved = new Tensor();
                archive.read(key(name), saved, true);
                tensor.copy_(saved);
            });
        }
    }

    @Override
    public void close() {
        tensors.values().forEach(Tensor::releaseReference);
        tensors.clear();
    }

    private static String key(String name) {
        return name.replace('.', '_');
    }

    void addNorm(String name, int channels, RandomGenerator random) {
        add(name + ".weight", 1, 0, random, channels);
        add(name + ".bias", 0, 0, random, channels);
        add(name + ".running_mean", 0, 0, random, channels);
        add(name + ".running_var", 1, 0, random, channels);
    }

    void add(String name, double mean, double deviation, RandomGenerator random, long... shape) {
        float[] values = new float[(int) Arrays.stream(shape).reduce(1, Math::multiplyExact)];
        for (int i = 0; i < values.length; i++) {
            values[i] = (float) random.nextGaussian(mean, deviation);
        }
        try (PointerScope scope = new PointerScope()) {
            Tensor tensor = Tensor.create(values, shape);
            if (shape.length == 4) {
                tensor = tensor.contiguous(torch.MemoryFormat.ChannelsLast);
            }
            tensor.set_requires_grad(!name.contains(".running_"));
            tensors.put(name, tensor.retainReference());
        }
    }
}
