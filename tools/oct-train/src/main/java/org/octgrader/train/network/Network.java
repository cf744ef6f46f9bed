package org.octgrader.train.network;

import java.util.List;

/**
 * The convolutional part of a model: the one description from which both its trainable form and its ONNX graphs are
 * built. Immutable.
 *
 * @param dimensions 1 for a row of slices, 2 for a picture, 3 for a volume
 * @param stages the blocks, grouped by where the network may be cut; the stem is stage 0
 */
public record Network(int dimensions, List<List<Block>> stages) {
    public <T> T apply(Layers<T> layers, T input) {
        T value = input;
        for (List<Block> stage : stages) {
            for (Block block : stage) {
                value = block.apply(layers, value);
            }
        }
        return value;
    }

    public List<Convolution> convolutions() {
        return stages.stream()
                .flatMap(List::stream)
                .flatMap(Block::convolutions)
                .toList();
    }

    public int inputChannels() {
        return convolutions().get(0).inputs();
    }

    public int outputChannels() {
        List<Convolution> all = convolutions();
        return all.get(all.size() - 1).outputs();
    }

    /** Returns the first stages. */
    public Network before(int stage) {
        return new Network(dimensions, stages.subList(0, stage));
    }

    /** Returns the stages that follow {@link #before}. */
    public Network from(int stage) {
        return new Network(dimensions, stages.subList(stage, stages.size()));
    }
}
