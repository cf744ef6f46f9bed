package org.octgrader.train.network;

import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** One step of a network. */
public sealed interface Block {
    <T> T apply(Layers<T> layers, T input);

    Stream<Convolution> convolutions();

    /** A convolution with no shortcut round it. */
    record Plain(Convolution convolution) implements Block {
        @Override
        public <T> T apply(Layers<T> layers, T input) {
            return layers.convolve(input, convolution);
        }

        @Override
        public Stream<Convolution> convolutions() {
            return Stream.of(convolution);
        }
    }

    /** Halves the size. */
    record MaxPool() implements Block {
        @Override
        public <T> T apply(Layers<T> layers, T input) {
            return layers.maxPool(input);
        }

        @Override
        public Stream<Convolution> convolutions() {
            return Stream.empty();
        }
    }

    /** Convolutions added to their own input, which is projected first where the shape changes. */
    record Residual(
            String name, List<Convolution> path, @Nullable Convolution projection) implements Block {
        @Override
        public <T> T apply(Layers<T> layers, T input) {
            T value = input;
            for (Convolution convolution : path) {
                value = layers.convolve(value, convolution);
            }
            return layers.addAndRectify(name, value, projection == null ? input : layers.convolve(input, projection));
        }

        @Override
        public Stream<Convolution> convolutions() {
            return Stream.concat(path.stream(), Stream.ofNullable(projection));
        }
    }
}
