package org.octgrader.train.network;

/**
 * A convolution with no bias, then batch normalisation, then optionally ReLU. The names are those of PyTorch's state
 * dictionaries, so that published starting weights load as they are.
 */
public record Convolution(
        String name, String norm, int inputs, int outputs, int kernel, int stride, int dilation, boolean rectified) {
    /** Added to the variance in batch normalisation. */
    public static final double NORM_EPSILON = 1e-5;

    /** Returns the padding that keeps the size, apart from the stride. */
    public int padding() {
        return dilation * (kernel / 2);
    }
}
