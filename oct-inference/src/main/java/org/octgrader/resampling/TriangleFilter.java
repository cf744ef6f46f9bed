package org.octgrader.resampling;

import java.util.Arrays;
import org.octgrader.scan.GreyImage;

/** Antialiased bilinear resampling, which OpenCV lacks: a triangle as wide as two output pixels, on each axis in turn. */
final class TriangleFilter {
    private static final int FRACTION_BITS = 22;
    private static final int HALF = 1 << (FRACTION_BITS - 1);

    /** Every output pixel reads the same number of inputs, some with no weight, which keeps the loops simple. */
    private final int taps;

    private final int[] first;
    private final int[] weights;

    private TriangleFilter(int from, int to) {
        double scale = (double) from / to;
        double radius = Math.max(1, scale);
        taps = Math.min(from, (int) Math.ceil(2 * radius));
        first = new int[to];
        weights = new int[to * taps];
        double[] shape = new double[taps];
        for (int out = 0; out < to; out++) {
            double centre = (out + 0.5) * scale;
            first[out] = Math.max(0, Math.min(from - taps, (int) Math.floor(centre - radius + 0.5)));
            double total = 0;
            for (int tap = 0; tap < taps; tap++) {
                shape[tap] = Math.max(0, 1 - Math.abs(first[out] + tap + 0.5 - centre) / radius);
                total += shape[tap];
            }
            for (int tap = 0; tap < taps; tap++) {
                weights[out * taps + tap] = (int) Math.round(shape[tap] / total * (1 << FRACTION_BITS));
            }
        }
    }

    static GreyImage resize(GreyImage image, int width, int height) {
        byte[] narrowed = new TriangleFilter(image.width(), width).alongRows(image.toArray(), image.width());
        return GreyImage.adopt(width, height, new TriangleFilter(image.height(), height).downColumns(narrowed, width));
    }

    private byte[] alongRows(byte[] pixels, int width) {
        int height = pixels.length / width;
        int outWidth = first.length;
        byte[] out = new byte[outWidth * height];
        // Four rows at a time share each weight, and keep the multipliers busy despite the short inner loop.
        for (int y = 0; y < height; y += 4) {
            int y1 = Math.min(height - 1, y + 1);
            int y2 = Math.min(height - 1, y + 2);
            int y3 = Math.min(height - 1, y + 3);
            for (int x = 0; x < outWidth; x++) {
                int sum0 = HALF;
                int sum1 = HALF;
                int sum2 = HALF;
                int sum3 = HALF;
                for (int tap = 0; tap < taps; tap++) {
                    int weight = weights[x * taps + tap];
                    int source = first[x] + tap;
                    sum0 += weight * (pixels[y * width + source] & 0xFF);
                    sum1 += weight * (pixels[y1 * width + source] & 0xFF);
                    sum2 += weight * (pixels[y2 * width + source] & 0xFF);
                    sum3 += weight * (pixels[y3 * width + source] & 0xFF);
                }
                out[y * outWidth + x] = (byte) (sum0 >> FRACTION_BITS);
                out[y1 * outWidth + x] = (byte) (sum1 >> FRACTION_BITS);
                out[y2 * outWidth + x] = (byte) (sum2 >> FRACTION_BITS);
                out[y3 * outWidth + x] = (byte) (sum3 >> FRACTION_BITS);
            }
        }
        return out;
    }

    private byte[] downColumns(byte[] pixels, int width) {
        byte[] out = new byte[width * first.length];
        int[] sums = new int[width];
        for (int y = 0; y < first.length; y++) {
            Arrays.fill(sums, HALF);
            for (int tap = 0; tap < taps; tap++) {
                int weight = weights[y * taps + tap];
                int start = (first[y] + tap) * width;
                for (int x = 0; x < width; x++) {
                    sums[x] += weight * (pixels[start + x] & 0xFF);
                }
            }
            for (int x = 0; x < width; x++) {
                out[y * width + x] = (byte) (sums[x] >> FRACTION_BITS);
            }
        }
        return out;
    }
}
