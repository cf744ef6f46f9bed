package org.octgrader.quality;

import org.octgrader.scan.GreyImage;

/**
 * Where the retina lies in a B-scan, and how bright it is. The band follows the tilt and curvature of the eye; it is no
 * layer segmentation. Any picture has a band, so {@link Guard} decides whether it holds a retina. Immutable.
 */
public final class RetinaBand {
    /** Levels on the scale from background (0) to peak (1). */
    static final float TISSUE = 0.3f;

    private static final float BRIGHT_TISSUE = 0.45f;

    /** The share of the depth by which a column's centre may miss the curve before it counts less. */
    private static final double CURVE_TOLERANCE = 0.025;

    private final GreyImage image;
    private final CoarseGrid grid;
    private final Parabola curve;
    private final int cellsAbove;
    private final int cellsBelow;

    private RetinaBand(GreyImage image, CoarseGrid grid) {
        this.image = image;
        this.grid = grid;
        curve = fitCentre(grid);
        // The tip of a swollen fovea is narrow, and must stay in; a streak of light in the choroid need not.
        cellsAbove = reach(-1, TISSUE, Math.max(1, grid.columns / 32));
        cellsBelow = reach(1, BRIGHT_TISSUE, Math.max(1, grid.columns / 8));
    }

    /** Finds the band in a picture with the vitreous at the top. */
    public static RetinaBand locate(GreyImage image) {
        byte[] pixels = image.toArray();
        Padding.blacken(pixels, image.width(), image.height());
        return new RetinaBand(
                GreyImage.adopt(image.width(), image.height(), pixels),
                new CoarseGrid(pixels, image.width(), image.height()));
    }

    /** Returns the picture, with any white padding turned black. */
    public GreyImage image() {
        return image;
    }

    /** Returns the grey level where there is no tissue. */
    public int background() {
        return grid.background;
    }

    /** Returns the grey level of the brightest layers. */
    public int peak() {
        return grid.peak;
    }

    /** Returns the row of the band's centre line in the middle of one of {@code columns} equal columns. */
    public double centreRow(int column, int columns) {
        return curve.at(Parabola.position(column, columns)) * rowsPerCell();
    }

    /** Returns how many rows the retina reaches above the centre line, at its thickest. */
    public double rowsAbove() {
        return cellsAbove * rowsPerCell();
    }

    /** Returns how many rows bright tissue reaches below the centre line. */
    public double rowsBelow() {
        return cellsBelow * rowsPerCell();
    }

    CoarseGrid grid() {
        return grid;
    }

    int cellsAbove() {
        return cellsAbove;
    }

    int cellsBelow() {
        return cellsBelow;
    }

    int centreCell(int column) {
        return (int) Math.floor(curve.at(Parabola.position(column, grid.columns)));
    }

    double rowsPerCell() {
        return (double) image.height() / grid.rows;
    }

    private static Parabola fitCentre(CoarseGrid grid) {
        double[] centres = new double[grid.columns];
        double[] weights = new double[grid.columns];
        for (int column = 0; column < grid.columns; column++) {
            double mass = 1e-6;
            double moment = mass * grid.rows / 2;
            for (int row = 0; row < grid.rows; row++) {
                double excess = Math.max(0, grid.level(column, row) - TISSUE);
                mass += excess * excess;
                moment += excess * excess * (row + 0.5);
            }
            centres[column] = moment / mass;
            weights[column] = Math.min(0.3, mass);
        }
        return Parabola.fit(centres, weights, CURVE_TOLERANCE * grid.rows);
    }

    /** Walks away from the centre line while enough columns hold tissue, stepping over dark layers and fluid. */
    private int reach(int direction, float level, int leastColumns) {
        int[] centres = new int[grid.columns];
        for (int column = 0; column < grid.columns; column++) {
            centres[column] = centreCell(column);
        }
        int widestGap = direction < 0 ? grid.rows / 16 : grid.rows / 6;
        int last = 0;
        for (int distance = 1; distance <= last + widestGap && distance < grid.rows; distance++) {
            int filled = 0;
            for (int column = 0; column < grid.columns; column++) {
                filled += grid.level(column, centres[column] + direction * distance) > level ? 1 : 0;
            }
            last = filled >= leastColumns ? distance : last;
        }
        return last + 1;
    }
}
