package org.octgrader.quality;

import java.util.Arrays;
import org.octgrader.scan.GreyImage;
import org.octgrader.scan.Region;

/** Notices one B-scan above another. The band would follow one of them, and the other's lesions would go unseen. */
final class Stacking {
    /** Low enough for a second B-scan that is much dimmer than the first. */
    private static final float TISSUE = 0.25f;

    /** The share of the columns in which each B-scan shows tissue. */
    private static final double LEAST_WIDTH = 0.6;

    /** Cells. The stripe of noise along the top of many B-scans is thinner. */
    private static final int LEAST_THICKNESS = 3;

    /** The share of the columns that may hold tissue in the row that parts them. */
    private static final double MOST_BRIDGED = 0.15;

    /** Rows of cells. The dark layers within one retina are thinner, or less dark. */
    private static final int LEAST_GAP = 6;

    private static final float BRIGHTEST_GAP = 0.08f;

    /** Where the peak is pure white, cells this bright are the white wedges at the edge of a Spectralis export. */
    private static final float WEDGE = 0.97f;

    /** Grey levels. What is fainter than this and than most of the retina is a detached hyaloid or a stripe of noise. */
    private static final int CLEAR_CONTRAST = 90;

    private Stacking() {}

    static boolean isStacked(RetinaBand band) {
        int parting = partingRow(band.grid());
        if (parting < 0) {
            return false;
        }
        GreyImage image = band.image();
        int row = (int) ((parting + 0.5) * band.rowsPerCell());
        RetinaBand upper = RetinaBand.locate(new Region(0, 0, image.width(), row).cut(image));
        RetinaBand lower = RetinaBand.locate(new Region(0, row, image.width(), image.height() - row).cut(image));
        int fainter = Math.min(contrast(upper), contrast(lower));
        double apart = row + lower.centreRow(0, 1) - upper.centreRow(0, 1);
        return apart > 2 * Math.min(thickness(upper), thickness(lower))
                && fainter >= Math.min(CLEAR_CONTRAST, 0.6 * Math.max(contrast(upper), contrast(lower)))
                && Guard.isUprightRetina(upper)
                && Guard.isUprightRetina(lower);
    }

    private static double thickness(RetinaBand band) {
        return band.rowsAbove() + band.rowsBelow();
    }

    private static int contrast(RetinaBand band) {
        return band.peak() - band.background();
    }

    /** Returns the darkest row of cells that has wide tissue both above and below it, or -1. */
    private static int partingRow(CoarseGrid grid) {
        float white = grid.peak > 250 ? WEDGE : Float.MAX_VALUE;
        int[] beginning = new int[grid.rows];
        int[] ending = new int[grid.rows];
        int[] filled = new int[grid.rows];
        float[] light = new float[grid.rows];
        for (int column = 0; column < grid.columns; column++) {
            int first = -1;
            int last = -1;
            for (int row = 0; row < grid.rows; row++) {
                float level = grid.level(column, row);
                boolean wedge = level > white;
                // The pictures meet in their wedges, so those count as darkest of all.
                light[row] += wedge ? -1 : level;
                if (level > TISSUE && !wedge) {
                    filled[row]++;
                    first = first < 0 ? row : first;
                    last = row;
                }
            }
            if (first >= 0) {
                beginning[first]++;
                ending[last]++;
            }
        }
        int above = 0;
        int below = Arrays.stream(ending).sum();
        int tissueAbove = 0;
        int tissue = Arrays.stream(filled).sum();
        int darkest = -1;
        int gap = 0;
        for (int row = 0; row < grid.rows; row++) {
            below -= ending[row];
            if (Math.min(above, below) >= LEAST_WIDTH * grid.columns
                    && Math.min(tissueAbove, tissue - tissueAbove) >= LEAST_THICKNESS * grid.columns
                    && filled[row] <= MOST_BRIDGED * grid.columns) {
                gap++;
                darkest = darkest < 0 || light[row] < light[darkest] ? row : darkest;
            }
            above += beginning[row];
            tissueAbove += filled[row];
        }
        return gap >= LEAST_GAP && light[darkest] < BRIGHTEST_GAP * grid.columns ? darkest : -1;
    }
}
