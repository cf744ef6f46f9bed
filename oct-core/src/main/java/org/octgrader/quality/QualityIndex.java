package org.octgrader.quality;

import java.nio.ByteBuffer;
import java.util.OptionalDouble;
import org.octgrader.scan.GreyImage;

/**
 * The quality index of Stein et al. (2006): an intensity ratio times a tissue signal ratio, from the histogram alone.
 * Higher is better. It depends on the device's display scale, so compare it only within one make.
 */
public final class QualityIndex {
    private QualityIndex() {}

    /**
     * Returns the index, or nothing where the histogram is too narrow to define it. Black pixels are left out, because
     * padding would make the lowest level zero and the ratio infinite.
     */
    public static OptionalDouble of(GreyImage image) {
        int[] histogram = new int[256];
        ByteBuffer pixels = image.pixels();
        for (int i = 0; i < pixels.limit(); i++) {
            histogram[pixels.get(i) & 0xFF]++;
        }
        double count = pixels.limit() - histogram[0];
        histogram[0] = 0;
        int low = CoarseGrid.levelAtRank(histogram, 0.01 * count);
        int noise = CoarseGrid.levelAtRank(histogram, 0.75 * count);
        int saturation = CoarseGrid.levelAtRank(histogram, 0.99 * count);
        double dim = 0;
        double bright = 0;
        for (int level = noise; level <= saturation; level++) {
            if (2 * level < noise + saturation) {
                dim += histogram[level];
            } else {
                bright += histogram[level];
            }
        }
        return dim == 0 ? OptionalDouble.empty() : OptionalDouble.of(100.0 * (saturation - low) / low * bright / dim);
    }
}
