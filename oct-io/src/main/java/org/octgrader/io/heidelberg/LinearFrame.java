package org.octgrader.io.heidelberg;

import org.jspecify.annotations.Nullable;
import org.octgrader.io.decode.Reading;
import org.octgrader.scan.BScan;
import org.octgrader.scan.GreyImage;
import org.octgrader.scan.IntensityScale;
import org.octgrader.scan.RawImage;

/** Takes the linear intensities of a B-scan as they are decoded, and keeps them only where they were asked for. */
final class LinearFrame {
    private final int width;
    private final int height;
    private final float displayGain;
    private final byte[] grey;
    private final float @Nullable [] raw;
    private int filled;

    /** The gain brightens the picture and leaves the raw values alone. */
    LinearFrame(int width, int height, float displayGain, Reading reading) {
        this.width = width;
        this.height = height;
        this.displayGain = displayGain;
        grey = new byte[width * height];
        raw = reading.rawValues() ? new float[grey.length] : null;
    }

    /** Returns whether more than the first ten bits of a mantissa show in the result. */
    boolean usesEveryBit() {
        return raw != null || displayGain != 1;
    }

    /** Adds the next values, row by row; NaN or a huge value is no data. */
    void append(float[] values, int count) {
        byte[] target = grey;
        int start = filled;
        float gain = displayGain;
        for (int i = 0; i < count; i++) {
            target[start + i] = (byte) IntensityScale.SPECTRALIS.grey(values[i] * gain);
        }
        if (raw != null) {
            for (int i = 0; i < count; i++) {
                raw[start + i] = values[i] < 1e30f ? values[i] : Float.NaN;
            }
        }
        filled += count;
    }

    BScan.Builder toBScan() {
        return BScan.builder(GreyImage.adopt(width, height, grey))
                .raw(raw == null ? null : RawImage.adopt(width, height, raw));
    }
}
