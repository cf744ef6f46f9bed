package org.octgrader.train.network;

/**
 * Global pooling of the last feature maps, batch normalisation, dropout, and one linear layer. Pooled features share a
 * large mean, which would slow the linear layer's learning several times over if it were left in.
 *
 * @param outputs the number of logits
 * @param withMaximum whether each channel's maximum is put before its mean; a small lesion barely moves the mean
 * @param dropout the share of pooled features that are dropped
 */
public record Head(int outputs, boolean withMaximum, double dropout) {
    public static final String NAME = "head";
    public static final String NORM = "head.norm";
    public static final String WEIGHT = "head.weight";
    public static final String BIAS = "head.bias";

    /** Returns the number of pooled features. */
    public int features(Network network) {
        return network.outputChannels() * (withMaximum ? 2 : 1);
    }
}
