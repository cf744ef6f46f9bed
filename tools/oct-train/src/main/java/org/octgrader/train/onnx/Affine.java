package org.octgrader.train.onnx;

import org.octgrader.train.network.Convolution;
import org.octgrader.train.torch.Parameters;

/** A trained batch normalisation, reduced to a scale and a shift for each channel. */
@SuppressWarnings("ArrayRecordComponent") // Never compared.
record Affine(float[] scale, float[] shift) {
    static Affine of(Parameters parameters, String norm) {
        float[] scale = parameters.values(norm + ".weight");
        float[] shift = parameters.values(norm + ".bias");
        float[] mean = parameters.values(norm + ".running_mean");
        float[] variance = parameters.values(norm + ".running_var");
        for (int channel = 0; channel < scale.length; channel++) {
            scale[channel] /= (float) Math.sqrt(variance[channel] + Convolution.NORM_EPSILON);
            shift[channel] -= mean[channel] * scale[channel];
        }
        return new Affine(scale, shift);
    }
}
