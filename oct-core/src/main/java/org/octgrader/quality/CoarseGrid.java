package org.octgrader.quality;

import java.util.Arrays;

/** A B-scan averaged into cells large enough to be free of speckle, on a scale from background (0) to peak (1). */
final class CoarseGrid {
    private static final int MOST_COLUMNS = 64;
    private static final int MOST_ROWS = 128;

    /** Black beyond this share of the picture is a dark background, not padding. */
    private static final double MOST_PADDING = 0.35;

    private static final double BACKGROUND_QUANTILE = 0.25;
    private static final double PEAK_QUANTILE = 0.995;

    final int columns;
    final int rows;
    final int background;
    final int peak;
    private final float[] means;
    private final float[] levels;

    CoarseGrid(byte[] pixels, int width, int height) {
        columns = Math.min(MOST_COLUMNS, width);
        rows = Math.min(MOST_ROWS, height);
        means = cellMeans(pixels, width, height);
        levels = new float[means.length];
        int[] histogram = new int[256];
        for (float mean : means) {
            histogram[(int) mean]++;
        }
        double padding = Math.min(histogram[0], MOST_PADDING * levels.length);
        background = levelAtRank(histogram, padding + BACKGROUND_QUANTILE * (levels.length - padding));
        peak = levelAtRank(histogram, PEAK_QUANTILE * levels.length);
        float range = Math.max(1, peak - background);
        for (int i = 0; i < levels.length; i++) {
            levels[i] = Math.max(0, means[i] - background) / range;
        }
    }

    /** Rows outside the picture read as background. */
    float level(int column, int row) {
        return row < 0 || row >= rows ? 0 : levels[row * columns + column];
    }

    /** Returns a cell's mean grey level. Rows outside the picture are black. */
    float grey(int column, int row) {
        return row < 0 || row >= rows ? 0 : means[row * columns + column];
    }

    private float[] cellMeans(byte[] pixels, int width, int height) {
        float[] cells = new float[columns * rows];
        int[] sums = new int[width];
        for (int row = 0; row < rows; row++) {
            int top = row * height / rows;
            int bottom = (row + 1) * height / rows;
            Arrays.fill(sums, 0);
            for (int y = top; y < bottom; y++) {
                int start = y * width;
                for (int x = 0; x < width; x++) {
                    sums[x] += pixels[start + x] & 0xFF;
                }
            }
            for (int column = 0; column < columns; column++) {
                int left = column * width / columns;
                int right = (column + 1) * width / columns;
                long sum = 0;
                for (int x = left; x < right; x++) {
                    sum += sums[x];
                }
                cells[row * columns + column] = (float) sum / ((right - left) * (bottom - top));
            }
        }
        return cells;
    }

    static int levelAtRank(int[] histogram, double rank) {
        int seen = 0;
        for (int level = 0; level < 255; level++) {
            seen += histogram[level];
            if (seen >= rank) {
                return level;
            }
        }
        return 255;
    }
}
