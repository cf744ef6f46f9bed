package org.octgrader.quality;

/**
 * Measures of how much a band looks like a retina. Each is independent of the picture's size and brightness.
 *
 * @param coverage the share of columns that hold tissue
 * @param clipped the share of columns whose tissue touches the top or the bottom; the outer fifths count half
 * @param spread how far tissue lies from the centre line, as a root mean square over the picture's height
 * @param likeness the median correlation between the depth profiles of columns a little apart
 * @param continuity the same between neighbouring columns, which even a huge lesion leaves alike
 * @param darkSide the median level just outside the tissue, on its darker side
 * @param glowBelow how much more light fades away below the tissue than above it; the choroid glows, the vitreous not
 * @param layering the median of how far a column dips between two bright layers
 * @param surface the median level of the topmost tissue, which is the nerve fibre layer where that is thick
 */
record BandShape(
        double coverage,
        double clipped,
        double spread,
        double likeness,
        double continuity,
        double darkSide,
        double glowBelow,
        double layering,
        double surface) {
    private static final float FAINT_TISSUE = 0.25f;

    /** The deep end of a steep scan is too dim to measure, but is not hidden. */
    private static final float FADED_TISSUE = 0.17f;

    private static final float DARKEST_LAYER = 0.16f;
    private static final float EDGE = 0.4f;

    static BandShape of(RetinaBand band) {
        CoarseGrid grid = band.grid();
        double[] likeness = new double[grid.columns];
        double[] continuity = new double[grid.columns];
        double[] above = new double[grid.columns];
        double[] below = new double[grid.columns];
        double[] glow = new double[grid.columns];
        double[] dips = new double[grid.columns];
        double[] surface = new double[grid.columns];
        int covered = 0;
        int faded = 0;
        double clipped = 0;
        double mass = 1e-9;
        double moment = 0;
        int apart = Math.max(1, grid.columns / 16);
        for (int column = 0; column < grid.columns; column++) {
            int centre = band.centreCell(column);
            float brightest = 0;
            for (int row = 0; row < grid.rows; row++) {
                float level = grid.level(column, row);
                brightest = Math.max(brightest, level);
                double excess = Math.max(0, level - RetinaBand.TISSUE);
                mass += excess;
                moment += excess * (row - centre) * (row - centre);
            }
            if (brightest < FAINT_TISSUE) {
                faded += brightest > FADED_TISSUE ? 1 : 0;
                continue;
            }
            float edge = EDGE * Math.min(1, brightest);
            int top = firstTissue(grid, column, centre - band.cellsAbove() - 2, 1, edge);
            int bottom = firstTissue(grid, column, centre + grid.rows / 3, -1, edge);
            // A long or steep scan often leaves the picture at one end, far from the fovea.
            boolean outer = Math.min(column, grid.columns - 1 - column) < grid.columns / 5;
            clipped += isClipped(grid, column, top, edge) ? (outer ? 0.5 : 1) : 0;
            above[covered] = mean(grid, column, top - 8, top - 1);
            below[covered] = mean(grid, column, bottom + 2, bottom + 9);
            glow[covered] = (2 * below[covered] - mean(grid, column, bottom + 14, bottom + 22))
                    - (2 * above[covered] - mean(grid, column, top - 21, top - 13));
            likeness[covered] = correlation(band, column, column + (column < grid.columns / 2 ? apart : -apart));
            continuity[covered] = correlation(band, column, column + (column < grid.columns / 2 ? 1 : -1));
            dips[covered] = deepestDip(grid, column, top, bottom);
            surface[covered] = mean(grid, column, top + 1, top + 5);
            covered++;
        }
        int measured = Math.max(1, covered);
        return new BandShape(
                (double) (covered + faded) / grid.columns,
                clipped / grid.columns,
                Math.sqrt(moment / mass) / grid.rows,
                Median.of(likeness, 0, measured),
                Median.of(continuity, 0, measured),
                Math.min(Median.of(above, 0, measured), Median.of(below, 0, measured)),
                Median.of(glow, 0, measured),
                Median.of(dips, 0, measured),
                Median.of(surface, 0, measured));
    }

    /** A cut through the dark outer nuclear layer leaves no bright tissue on the edge, but no vitreous either. */
    private static boolean isClipped(CoarseGrid grid, int column, int top, float edge) {
        double atTop = mean(grid, column, 0, 3);
        return (top < grid.rows / 4 && atTop > edge)
                || (top < grid.rows / 10 && atTop > DARKEST_LAYER)
                || mean(grid, column, grid.rows - 3, grid.rows) > 1.5 * edge;
    }

    private static int firstTissue(CoarseGrid grid, int column, int from, int step, float edge) {
        int row = Math.max(0, Math.min(grid.rows - 1, from));
        while (row >= 0
                && row < grid.rows
                && Math.min(grid.level(column, row), 1.5 * grid.level(column, row + step)) < edge) {
            row += step;
        }
        return row;
    }

    private static double deepestDip(CoarseGrid grid, int column, int top, int bottom) {
        float highest = 0;
        float dipFrom = 0;
        float lowest = 0;
        float deepest = 0;
        for (int row = top; row <= bottom; row++) {
            float level = grid.level(column, row);
            deepest = Math.max(deepest, Math.min(dipFrom, level) - lowest);
            highest = Math.max(highest, level);
            if (level == highest || level < lowest) {
                lowest = level;
                dipFrom = highest;
            }
        }
        return deepest;
    }

    private static double correlation(RetinaBand band, int first, int second) {
        CoarseGrid grid = band.grid();
        int shift = band.centreCell(second) - band.centreCell(first);
        double[] here = new double[grid.rows];
        double[] there = new double[grid.rows];
        for (int row = 0; row < grid.rows; row++) {
            here[row] = grid.level(first, row);
            there[row] = grid.level(second, row + shift);
        }
        return Correlation.of(here, there);
    }

    private static double mean(CoarseGrid grid, int column, int fromRow, int toRow) {
        double sum = 0;
        for (int row = fromRow; row < toRow; row++) {
            sum += grid.level(column, row);
        }
        return sum / (toRow - fromRow);
    }
}
