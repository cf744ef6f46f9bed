package org.octgrader.quality;

import java.util.Arrays;
import org.octgrader.scan.GreyImage;

/** What is kept of a B-scan to compare it with its neighbours: its coarse shape, and a sample of its speckle. Immutable. */
final class Fingerprint {
    /** The eye moves in depth between B-scans. The bands' mean depths undo that to within this many cells. */
    private static final int SHIFTS = 2;

    private static final int LATTICE = 32;

    /** Grey levels. Larger steps are edges and lettering, which neighbours share. */
    private static final int LARGEST_SPECKLE = 32;

    private static final double SAME_SPECKLE = 0.9;

    private final int columns;
    private final double depth;

    /** The levels row by row, with a mean of 0 and a length of 1, so that a dot product is a correlation. */
    private final float[] shape;

    private final double[] speckle = new double[LATTICE * LATTICE];

    Fingerprint(RetinaBand band) {
        CoarseGrid grid = band.grid();
        columns = grid.columns;
        double rows = 0;
        for (int column = 0; column < columns; column++) {
            rows += band.centreRow(column, columns);
        }
        depth = rows / columns / band.rowsPerCell();
        shape = normalisedLevels(grid);
        GreyImage image = band.image();
        for (int i = 0; i < speckle.length; i++) {
            int x = i % LATTICE * image.width() / LATTICE;
            int y = i / LATTICE * image.height() / LATTICE;
            int step = image.get(Math.min(x + 1, image.width() - 1), y) - image.get(x, y);
            speckle[i] = Math.max(-LARGEST_SPECKLE, Math.min(LARGEST_SPECKLE, step));
        }
    }

    /** Returns 1 less the correlation with another B-scan of the same size: 0 for the same shape. */
    double distanceTo(Fingerprint other) {
        long expected = Math.round(other.depth - depth);
        double best = -1;
        for (long shift = expected - SHIFTS; shift <= expected + SHIFTS; shift++) {
            // What leaves at the bottom comes back at the top; both are dark ground.
            int offset = Math.floorMod(shift * columns, shape.length);
            int wrapped = shape.length - offset;
            best = Math.max(
                    best, dot(shape, 0, other.shape, offset, wrapped) + dot(shape, wrapped, other.shape, 0, offset));
        }
        return 1 - best;
    }

    /** Returns whether both are the same picture, even if one was saved again. No two scans share their speckle. */
    boolean isCopyOf(Fingerprint other) {
        return Arrays.equals(shape, other.shape) || Correlation.of(speckle, other.speckle) > SAME_SPECKLE;
    }

    /** Returns a number that exact copies share. */
    long digest() {
        return ((long) Arrays.hashCode(shape) << 32) + Arrays.hashCode(speckle);
    }

    private float[] normalisedLevels(CoarseGrid grid) {
        float[] levels = new float[columns * grid.rows];
        double sum = 0;
        double squares = 0;
        for (int row = 0; row < grid.rows; row++) {
            for (int column = 0; column < columns; column++) {
                float level = grid.level(column, row);
                levels[row * columns + column] = level;
                sum += level;
                squares += level * level;
            }
        }
        float mean = (float) (sum / levels.length);
        float scale = (float) (1 / Math.sqrt(Math.max(1e-9, squares - sum * mean)));
        for (int i = 0; i < levels.length; i++) {
            levels[i] = (levels[i] - mean) * scale;
        }
        return levels;
    }

    /** Two sums, because each addition to a single one would wait for the last. */
    private static float dot(float[] first, int from, float[] second, int otherFrom, int count) {
        float even = 0;
        float odd = 0;
        for (int i = 1; i < count; i += 2) {
            even += first[from + i - 1] * second[otherFrom + i - 1];
            odd += first[from + i] * second[otherFrom + i];
        }
        return even + odd + (count % 2 == 0 ? 0 : first[from + count - 1] * second[otherFrom + count - 1]);
    }
}
