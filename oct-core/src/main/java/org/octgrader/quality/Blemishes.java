package org.octgrader.quality;

import java.util.Set;
import org.octgrader.notice.NoticeCode;
import org.octgrader.scan.GreyImage;

/**
 * What was done to a gradable B-scan's picture that misleads a model: white lines along the layers read as a membrane
 * and hide fluid, and layers that are clipped to white make drusen read as a fibrovascular PED.
 *
 * @param saturated the share of the retina's pixels that are white
 * @param lined the share of the columns that a thin white line crosses
 */
record Blemishes(double saturated, double lined) {
    private static final int COLUMNS_SAMPLED = 96;

    /** Grey levels. JPEG takes a little off white, and more off a thin line. */
    private static final int WHITE = 250;

    private static final int LINE = 228;

    /** A drawn line rises this far from one row to the next, and falls again within {@link #THICKEST_LINE}. */
    private static final int LINE_RISE = 100;

    private static final int LINE_FALL = 25;
    private static final int THICKEST_LINE = 4;

    /** Speckle is as bright and as thin as a line, but does not run on for this many columns. */
    private static final int LINE_LENGTH = 8;

    /** Devices clip about a hundredth of the retina themselves, at most. */
    private static final double MOST_SATURATED = 0.03;

    private static final double MOST_LINED = 0.15;

    /** Measures the retina of a band. */
    static Blemishes of(RetinaBand band) {
        GreyImage image = band.image();
        double tissueLevel = band.background() + RetinaBand.TISSUE * (band.peak() - band.background());
        int tissue = 1;
        int white = 0;
        int lined = 0;
        for (int sample = 0; sample < COLUMNS_SAMPLED; sample++) {
            int x = (2 * sample + 1) * image.width() / (2 * COLUMNS_SAMPLED);
            double centre = band.centreRow(sample, COLUMNS_SAMPLED);
            int end = (int) Math.min(image.height(), centre + band.rowsBelow() + THICKEST_LINE);
            boolean crossed = false;
            for (int y = (int) Math.max(0, centre - band.rowsAbove() - THICKEST_LINE); y < end; y++) {
                int level = image.get(x, y);
                tissue += level > tissueLevel ? 1 : 0;
                white += level >= WHITE ? 1 : 0;
                crossed = crossed || (level >= LINE && startsALine(image, x, y));
            }
            lined += crossed ? 1 : 0;
        }
        return new Blemishes((double) white / tissue, (double) lined / COLUMNS_SAMPLED);
    }

    /** Returns the doubts that these measures raise; none for a picture as a device makes it. */
    Set<NoticeCode> doubts() {
        // The lines are white too, so the share of white says nothing where there are any.
        if (lined > MOST_LINED) {
            return Set.of(NoticeCode.DRAWN_OVER);
        }
        return saturated > MOST_SATURATED ? Set.of(NoticeCode.OVEREXPOSED) : Set.of();
    }

    private static boolean startsALine(GreyImage image, int x, int y) {
        int row = y;
        for (int column = x; column < x + LINE_LENGTH; column++) {
            if (column == image.width()) {
                return false;
            }
            if (!isOnALine(image, column, row)) {
                row += isOnALine(image, column, row - 1) ? -1 : 1;
                if (!isOnALine(image, column, row)) {
                    return false;
                }
            }
        }
        return true;
    }

    private static boolean isOnALine(GreyImage image, int x, int y) {
        if (y < THICKEST_LINE || y >= image.height() - THICKEST_LINE || image.get(x, y) < LINE) {
            return false;
        }
        return hasEdges(image, x, y, 1) || hasEdges(image, x, y, -1);
    }

    private static boolean hasEdges(GreyImage image, int x, int y, int towardsDark) {
        int level = image.get(x, y);
        int fall = 0;
        for (int rows = 1; rows <= THICKEST_LINE; rows++) {
            fall = Math.max(fall, level - image.get(x, y - rows * towardsDark));
        }
        return fall >= LINE_FALL && level - image.get(x, y + towardsDark) >= LINE_RISE;
    }
}
