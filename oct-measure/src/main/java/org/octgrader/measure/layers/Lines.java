package org.octgrader.measure.layers;

import java.util.Arrays;

/** Arithmetic on a value for each column, or for each row of one column. */
final class Lines {
    private Lines() {}

    /** Returns a Gaussian mean of the neighbours, each counted by its weight; NaN where none has any. */
    static float[] smooth(float[] values, float[] weights, double sigma) {
        int reach = (int) Math.ceil(2.5 * sigma);
        float[] kernel = new float[reach + 1];
        for (int distance = 0; distance <= reach; distance++) {
            kernel[distance] = (float) Math.exp(-0.5 * distance * distance / (sigma * sigma));
        }
        float[] result = new float[values.length];
        for (int x = 0; x < values.length; x++) {
            float sum = 0;
            float total = 0;
            for (int near = Math.max(0, x - reach); near <= Math.min(values.length - 1, x + reach); near++) {
                float weight = weights[near] * kernel[Math.abs(near - x)];
                sum += weight * values[near];
                total += weight;
            }
            result[x] = sum / total;
        }
        return result;
    }

    static float[] smooth(float[] values, double sigma) {
        float[] equal = new float[values.length];
        Arrays.fill(equal, 1);
        return smooth(values, equal, sigma);
    }

    /** Returns the value below which this share of the numbers lie, or NaN where there are none. */
    static float quantile(float[] values, double share) {
        float[] sorted = values.clone();
        Arrays.sort(sorted);
        int count = sorted.length;
        while (count > 0 && Float.isNaN(sorted[count - 1])) {
            count--;
        }
        return count == 0 ? Float.NaN : sorted[(int) (share * (count - 1))];
    }

    /** Returns how far from the middle one of three samples the top of their parabola lies, at most half a step. */
    static float peakOffset(float before, float at, float after) {
        float bend = before - 2 * at + after;
        return bend < 0 ? Math.max(-0.5f, Math.min(0.5f, (before - after) / (2 * bend))) : 0;
    }

    /** Fills {@code sums} so that the values from a up to b add up to {@code sums[b] - sums[a]}. */
    static void accumulate(float[] values, float[] sums) {
        for (int y = 0; y < values.length; y++) {
            sums[y + 1] = sums[y] + values[y];
        }
    }
}
