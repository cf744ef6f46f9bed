package org.octgrader.scan;

import java.util.Arrays;
import java.util.List;
import java.util.stream.DoubleStream;

/** Finds the noise floor and the peak of logarithmic B-scans. */
final class WindowFit {
    private static final int TILES = 12;
    private static final int POINTS_PER_TILE_SIDE = 7;
    private static final double PEAK_GREY = 230;

    private WindowFit() {}

    // The floor is the median of the darkest tiles. A percentile of all pixels would depend on how much of the picture
    // is tissue, and in a tight crop would blacken the outer nuclear layer until it looks like fluid.
    static IntensityScale.Window of(List<RawImage> samples) {
        DoubleStream.Builder tileMedians = DoubleStream.builder();
        DoubleStream.Builder all = DoubleStream.builder();
        for (RawImage image : samples) {
            for (int tile = 0; tile < TILES * TILES; tile++) {
                double[] values = sortedTile(image, tile % TILES, tile / TILES);
                Arrays.stream(values).forEach(all);
                // A tile that is largely one value is padding, not noise.
                if (values.length > 0 && values[0] != quantile(values, 0.25)) {
                    tileMedians.add(quantile(values, 0.5));
                }
            }
        }
        double[] values = all.build().sorted().toArray();
        double[] medians = tileMedians.build().sorted().toArray();
        if (values.length == 0) {
            return new IntensityScale.Window(0, 1);
        }
        // Where most tiles are flat, the background has been clipped already.
        boolean noisy = 2 * medians.length > samples.size() * TILES * TILES;
        double black = noisy ? quantile(medians, 0.1) : values[0];
        double range = (quantile(values, 0.999) - black) * 255 / PEAK_GREY;
        return new IntensityScale.Window(black, black + (range > 0 ? range : Math.max(1, Math.abs(black))));
    }

    private static double[] sortedTile(RawImage image, int column, int row) {
        int side = POINTS_PER_TILE_SIDE;
        double[] values = new double[side * side];
        int count = 0;
        for (int i = 0; i < values.length; i++) {
            int x = (int) ((column * side + i % side + 0.5) * image.width() / (TILES * side));
            int step = row * side + i / side;
            float value = image.get(x, (int) ((step + 0.5) * image.height() / (TILES * side)));
            if (Float.isFinite(value)) {
                values[count++] = value;
            }
        }
        Arrays.sort(values, 0, count);
        return Arrays.copyOf(values, count);
    }

    private static double quantile(double[] sorted, double share) {
        return sorted[(int) (share * sorted.length)];
    }
}
