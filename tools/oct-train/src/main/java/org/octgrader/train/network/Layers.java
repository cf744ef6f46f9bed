package org.octgrader.train.network;

/**
 * The operations that a {@link Network} is described in. One implementation computes tensors for training; others write
 * ONNX nodes.
 *
 * @param <T> what flows between the layers
 */
public interface Layers<T> {
    T convolve(T input, Convolution convolution);

    /** Takes the maximum over windows of 3, with a stride of 2 and a padding of 1. */
    T maxPool(T input);

    T addAndRectify(String name, T first, T second);
}
