package org.octgrader.train.network;

/**
 * Global pooling of the last feature maps, dropout, and one linear layer.
 *
 * @param outputs the number of logits
 * @param withMaximum whether each channel's maximum is put before its mean; a small lesion barely moves the mean
 * @param dropout the share of pooled features that are dropped
 * @param gain multiplies the features; pretrained ones are so large that at a gain of 1 each step would overshoot
 */
public record Head(int outputs, boolean withMaximum, double dropout, double gain) {
    public static final String WEIGHT = "head.weight";
    public static final String BIAS = "head.bias";

    /** Returns the number of pooled features. */
    public int features(Network network) {
        return network.outputChannels() * (withMaximum ? 2 : 1);
    }
}
