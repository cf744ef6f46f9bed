package org.octgrader.quality;

import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.List;
import org.octgrader.scan.GreyImage;
import org.octgrader.scan.Region;

/** Cuts a picture into the rectangles that a viewer laid out in it, and keeps those that are large enough for a retina. */
final class Panels {
    private static final int LEAST_ROWS = 32;

    /** Layouts are not nested deeper than this, and the limit bounds the work on a picture that is no layout. */
    private static final int MOST_CUTS = 8;

    /** A seam is looked for in this many bands of rows, between strips of this many columns. */
    private static final int BANDS = 24;

    private static final int STRIP = 4;
    private static final int ROWS_SAMPLED_IN_A_BAND = 6;

    /** Grey levels by which two panels differ along most of their seam. A shadow or a lesion is never that tall. */
    private static final int SEAM_STEP = 14;

    private static final double SEAM_LENGTH = 0.7;

    private Panels() {}

    static List<Region> of(GreyImage picture) {
        List<Region> panels = new ArrayList<>();
        collect(picture, Region.of(picture), MOST_CUTS, panels);
        return panels;
    }

    private static void collect(GreyImage picture, Region part, int cutsLeft, List<Region> panels) {
        if (part.width() < Guard.SHORTEST_SIDE || part.height() < LEAST_ROWS) {
            return;
        }
        List<Region> whole = List.of(part);
        List<Region> pieces = PlainLines.columnsOf(picture, part).pieces();
        pieces = pieces.equals(whole) ? PlainLines.rowsOf(picture, part).pieces() : pieces;
        pieces = pieces.equals(whole) ? eitherSideOfASeam(picture, part) : pieces;
        if (pieces.equals(whole) || cutsLeft == 0) {
            panels.add(part);
        } else {
            pieces.forEach(piece -> collect(picture, piece, cutsLeft - 1, panels));
        }
    }

    /** Viewers put the fundus picture right against the B-scan, with no gap to cut along. */
    private static List<Region> eitherSideOfASeam(GreyImage picture, Region part) {
        // Part of a retina with no dark ground round it is so shallow that any shadow would pass for a seam.
        if (part.height() < 2 * Guard.SHORTEST_SIDE) {
            return List.of(part);
        }
        int[] stepped = new int[part.width()];
        int[] sharpness = new int[part.width()];
        int litOnTheLeft = 0;
        for (int band = 0; band < BANDS; band++) {
            int[] sums = runningSums(picture, part, band);
            litOnTheLeft += isLitOnTheLeft(sums, part.height()) ? 1 : 0;
            for (int x = STRIP; x < part.width() - STRIP; x++) {
                int step = Math.abs(sums[x + STRIP] - 2 * sums[x] + sums[x - STRIP]);
                stepped[x] += step > SEAM_STEP * STRIP * ROWS_SAMPLED_IN_A_BAND ? 1 : 0;
                sharpness[x] += step;
            }
        }
        // A round fundus picture touches the B-scan in one point only, but it stands in a square.
        int seam = litOnTheLeft >= SEAM_LENGTH * BANDS ? part.height() : 0;
        int sharpest = 0;
        for (int x = Guard.SHORTEST_SIDE; x <= part.width() - Guard.SHORTEST_SIDE; x++) {
            if (stepped[x] >= SEAM_LENGTH * BANDS && sharpness[x] > sharpest) {
                seam = x;
                sharpest = sharpness[x];
            }
        }
        PlainLines columns = PlainLines.columnsOf(picture, part);
        return seam == 0
                ? List.of(part)
                : List.of(
                        columns.between(part.left(), part.left() + seam),
                        columns.between(part.left() + seam, part.right()));
    }

    /** Returns whether the middle of a square at the left is brighter than all that lies to the right of the square. */
    private static boolean isLitOnTheLeft(int[] sums, int side) {
        int rest = sums.length - 1 - side;
        if (rest < side / 2) {
            return false;
        }
        double middle = (sums[5 * side / 8] - sums[3 * side / 8]) / (side / 4.0);
        return middle - (double) (sums[side + rest] - sums[side]) / rest > SEAM_STEP * ROWS_SAMPLED_IN_A_BAND;
    }

    /** Returns, for each column, the sum of a band's sampled pixels to the left of it. */
    private static int[] runningSums(GreyImage picture, Region part, int band) {
        ByteBuffer pixels = picture.pixels();
        byte[] row = new byte[part.width()];
        int[] sums = new int[part.width() + 1];
        for (int sample = 0; sample < ROWS_SAMPLED_IN_A_BAND; sample++) {
            long place = (long) band * ROWS_SAMPLED_IN_A_BAND + sample;
            int y = part.top() + (int) (place * part.height() / (BANDS * ROWS_SAMPLED_IN_A_BAND));
            pixels.get(y * picture.width() + part.left(), row);
            for (int x = 0; x < row.length; x++) {
                sums[x + 1] += row[x] & 0xFF;
            }
        }
        for (int x = 1; x < sums.length; x++) {
            sums[x] += sums[x - 1];
        }
        return sums;
    }
}
