package org.octgrader.quality;

import java.util.Arrays;
import org.octgrader.scan.GreyImage;

/**
 * The rough upper and lower edge of the retina, and its usual thickness, measured without regard to how much picture
 * lies round it. It is no layer segmentation. Trained weights depend on every constant here. Immutable.
 */
public final class RetinaOutline {
    /** The surface is where a column first reaches this share of its brightest level. */
    private static final float SURFACE_LEVEL = 0.33f;

    /** Only what is brighter than this share counts towards the floor, which leaves out most of the choroid. */
    private static final float BRIGHT_LEVEL = 0.45f;

    /** This share of a column's bright light lies above the floor. */
    private static final double FLOOR_QUANTILE = 0.82;

    /** Disease mostly thickens the retina, or brightens what lies under it, so the thinner columns are the usual ones. */
    private static final double THICKNESS_QUANTILE = 0.35;

    /** Where one layer far outshines the rest, the columns seem thin; the band's own depth then sets a limit. */
    private static final double LEAST_SHARE_OF_BAND = 0.45;

    private final RetinaBand band;
    private final int firstRow;

    // In cells below the band's centre line, for each column of the grid.
    private final double[] surface;
    private final double[] floor;

    private final double thickness;
    private final double highest;
    private final double base;
    private final int background;

    private RetinaOutline(RetinaBand band, int firstRow) {
        this.band = band;
        this.firstRow = firstRow;
        CoarseGrid grid = band.grid();
        surface = new double[grid.columns];
        floor = new double[grid.columns];
        double[] thicknesses = new double[grid.columns];
        double[] vitreous = new double[grid.columns];
        for (int column = 0; column < grid.columns; column++) {
            vitreous[column] = measure(column);
            thicknesses[column] = floor[column] - surface[column];
        }
        thickness = Math.max(
                LEAST_SHARE_OF_BAND * (band.cellsAbove() + band.cellsBelow()),
                quantile(thicknesses, THICKNESS_QUANTILE));
        highest = quantile(surface, 0.02);
        base = Math.max(quantile(floor, 0.85), quantile(surface, 0.5) + thickness);
        background = (int) Math.min(band.background(), quantile(vitreous, 0.5) + 0.05 * band.peak());
    }

    /** Measures the retina of a band. Black rows above and below the picture change nothing. */
    public static RetinaOutline of(RetinaBand band) {
        GreyImage image = band.image();
        int first = 0;
        int end = image.height();
        while (first < end - 1 && isBlack(image, first)) {
            first++;
        }
        while (end > first + 1 && isBlack(image, end - 1)) {
            end--;
        }
        if (end - first == image.height()) {
            return new RetinaOutline(band, 0);
        }
        byte[] rows = new byte[(end - first) * image.width()];
        image.pixels().get(first * image.width(), rows);
        return new RetinaOutline(RetinaBand.locate(GreyImage.adopt(image.width(), end - first, rows)), first);
    }

    /** Returns the band in the picture without its black rows. All rows below are counted in that picture. */
    public RetinaBand band() {
        return band;
    }

    /** Returns how many black rows were left out at the top. */
    public int firstRow() {
        return firstRow;
    }

    /** Returns the grey level of the vitreous, which the band overstates in a picture that is mostly tissue. */
    public int background() {
        return background;
    }

    /** Returns the usual number of rows from the surface to the floor, which is about the pigment epithelium. */
    public double thickness() {
        return thickness * band.rowsPerCell();
    }

    /** Returns how many rows the surface rises above the band's centre line, at its highest. */
    public double rowsAbove() {
        return -highest * band.rowsPerCell();
    }

    /** Returns how many rows the floor usually lies below the band's centre line. */
    public double rowsBelow() {
        return base * band.rowsPerCell();
    }

    /** Returns how many rows below the centre line the surface lies, at a share of the width. It is mostly negative. */
    public double surfaceAt(double share) {
        return around(surface, share);
    }

    /** Returns how many rows below the centre line the floor lies, at a share of the width. */
    public double floorAt(double share) {
        return around(floor, share);
    }

    /** Finds one column's surface and floor, and returns the grey level just above the surface. */
    private double measure(int column) {
        CoarseGrid grid = band.grid();
        double centre = band.centreRow(column, grid.columns) / band.rowsPerCell();
        int from = (int) centre - band.cellsAbove() - 2;
        int to = (int) centre + band.cellsBelow() + 3;
        float brightest = 0.2f;
        for (int row = from; row < to; row++) {
            brightest = Math.max(brightest, grid.level(column, row));
        }
        // Two cells must be bright, so that a detached hyaloid or a speck is not taken for the surface.
        float edge = SURFACE_LEVEL * Math.min(1, brightest);
        int top = from;
        while (top < centre && Math.min(grid.level(column, top), grid.level(column, top + 1)) < edge) {
            top++;
        }
        double total = 0;
        for (int row = top; row < to; row++) {
            total += brightLight(grid.level(column, row), brightest);
        }
        double left = FLOOR_QUANTILE * total;
        double bottom = top;
        for (int row = top; row < to && left > 0; row++) {
            double light = brightLight(grid.level(column, row), brightest);
            bottom = row + Math.min(1, left / Math.max(1e-9, light));
            left -= light;
        }
        surface[column] = top - centre;
        floor[column] = bottom - centre;
        return (grid.grey(column, top - 3) + grid.grey(column, top - 4) + grid.grey(column, top - 5)) / 3;
    }

    private static double brightLight(float level, float brightest) {
        double excess = Math.max(0, level - BRIGHT_LEVEL * brightest);
        return excess * excess;
    }

    /** The median of five columns, since a vessel's shadow hides the floor in one or two. */
    private double around(double[] cells, double share) {
        int column = Math.max(0, Math.min(cells.length - 1, (int) (share * cells.length)));
        return quantile(Arrays.copyOfRange(cells, Math.max(0, column - 2), Math.min(cells.length, column + 3)), 0.5)
                * band.rowsPerCell();
    }

    private static double quantile(double[] values, double share) {
        double[] sorted = values.clone();
        Arrays.sort(sorted);
        return sorted[(int) (share * sorted.length)];
    }

    private static boolean isBlack(GreyImage image, int row) {
        int x = 0;
        while (x < image.width() && image.get(x, row) == 0) {
            x++;
        }
        return x == image.width();
    }
}
