package org.octgrader.quality;

import java.util.Arrays;

/** Measures how far the retina's surface dips in the central half of a B-scan, as it does at the fovea. */
final class FovealPit {
    /** Shares of a column's brightest level: where the surface begins, and what counts as the pigment epithelium. */
    private static final float SURFACE = 0.33f;

    private static final float FLOOR = 0.7f;

    /** The rim of the pit lies within this share of the width, which is about a millimetre. */
    private static final double RIM = 1 / 6.0;

    private FovealPit() {}

    /** Returns the depth of the deepest dip below the lower of its two rims, as a share of the retina's thickness. */
    static double depth(RetinaBand band) {
        CoarseGrid grid = band.grid();
        double[] surface = new double[grid.columns];
        double[] thickness = new double[grid.columns];
        for (int column = 0; column < grid.columns; column++) {
            int from = band.centreCell(column) - band.cellsAbove() - 2;
            int to = band.centreCell(column) + band.cellsBelow() + 2;
            float brightest = 0;
            for (int row = from; row <= to; row++) {
                brightest = Math.max(brightest, grid.level(column, row));
            }
            int top = from;
            while (top < to
                    && Math.min(grid.level(column, top), grid.level(column, top + 1) / 0.6) < SURFACE * brightest) {
                top++;
            }
            int bottom = to;
            while (bottom > top && grid.level(column, bottom) < FLOOR * brightest) {
                bottom--;
            }
            surface[column] = top - band.centreRow(column, grid.columns) / band.rowsPerCell();
            thickness[column] = bottom - top;
        }
        return deepestDip(withoutSpikes(surface)) / Math.max(1, Median.of(thickness));
    }

    private static double deepestDip(double[] surface) {
        int reach = (int) (RIM * surface.length);
        double deepest = 0;
        for (int column = surface.length / 4; column < surface.length - surface.length / 4; column++) {
            double left = surface[column];
            double right = surface[column];
            for (int apart = 1; apart <= reach; apart++) {
                left = Math.min(left, surface[column - apart]);
                right = Math.min(right, surface[column + apart]);
            }
            deepest = Math.max(deepest, surface[column] - Math.max(left, right));
        }
        return deepest;
    }

    private static double[] withoutSpikes(double[] values) {
        double[] smooth = values.clone();
        for (int i = 1; i < values.length - 1; i++) {
            smooth[i] = Median.of(Arrays.copyOfRange(values, i - 1, i + 2));
        }
        return smooth;
    }
}
