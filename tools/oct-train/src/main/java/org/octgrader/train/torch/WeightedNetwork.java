package org.octgrader.train.torch;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.function.BiConsumer;
import java.util.stream.Stream;
import org.bytedeco.pytorch.Tensor;
import org.bytedeco.pytorch.global.torch;
import org.octgrader.train.network.Network;

/** A network's layers with their weights. Results belong to the caller's {@code PointerScope}. Not thread-safe. */
public record WeightedNetwork(Network network, Parameters parameters) {
    /** Whether the processor has bfloat16 instructions, with which training runs over twice as fast. */
    private static final boolean HAS_BFLOAT16 = hasBfloat16();

    /** Returns a view of the first stages, on the same weights. */
    public WeightedNetwork before(int stage) {
        return new WeightedNetwork(network.before(stage), parameters);
    }

    /** Returns a view of the stages that follow {@link #before}. */
    public WeightedNetwork from(int stage) {
        return new WeightedNetwork(network.from(stage), parameters);
    }

    /** Runs the layers at the precision of their input. */
    public Tensor apply(Tensor input, boolean training) {
        return apply(input, training, (name, activation) -> {});
    }

    public Tensor apply(Tensor input, boolean training, BiConsumer<String, Tensor> observer) {
        Tensor laidOut = input.dim() == 4 ? input.contiguous(torch.MemoryFormat.ChannelsLast) : input;
        return network.apply(new TorchLayers(parameters, network.dimensions(), training, observer), laidOut);
    }

    /** Returns pictures at the precision that trains fastest here. The weights themselves stay in float. */
    public static Tensor forTraining(Tensor pictures) {
        return HAS_BFLOAT16 ? pictures.to(torch.ScalarType.BFloat16) : pictures;
    }

    private static boolean hasBfloat16() {
        try (Stream<String> lines = Files.lines(Path.of("/proc/cpuinfo"))) {
            return lines.anyMatch(line -> line.contains("avx512_bf16"));
        } catch (IOException e) {
            return false;
        }
    }
}
