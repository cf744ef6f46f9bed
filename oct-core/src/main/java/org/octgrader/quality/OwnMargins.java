package org.octgrader.quality;

import org.octgrader.scan.GreyImage;
import org.octgrader.scan.Region;

/**
 * A device leaves black or white margins itself, where it shifts one B-scan to align it with another. They count as part
 * of the B-scan, so that a model sees the same pixels whether or not more was put round them later.
 */
final class OwnMargins {
    /** The largest shares of a picture that such margins take. A shift leaves a deep one on one side only. */
    static final double COLUMNS = 0.05;

    private static final double ROWS = 1 / 3.0;
    private static final double ROWS_ON_THE_OTHER_SIDE = 0.03;

    /** Grey levels. A light grey window is darker than this. */
    private static final int WHITE = 232;

    private OwnMargins() {}

    /** Returns whether a picture holds nothing but one panel and its own margins. */
    static boolean areAllThatSurrounds(Region panel, GreyImage picture) {
        return panel.width() >= (1 - COLUMNS) * picture.width()
                && panel.height() >= (1 - ROWS) * picture.height()
                && Math.min(panel.top(), picture.height() - panel.bottom()) <= ROWS_ON_THE_OTHER_SIDE * picture.height()
                && areOwn(PlainLines.rowsOf(picture, panel), panel.top(), panel.bottom(), picture.height())
                && areOwn(PlainLines.columnsOf(picture, panel), panel.left(), panel.right(), picture.width());
    }

    /** Returns a panel with its own white margins. Black ones cannot be told from padding. */
    static Region addedTo(Region panel, GreyImage picture) {
        Region wider = withWhite(PlainLines.columnsOf(picture, panel), panel.left(), panel.right(), COLUMNS);
        return withWhite(PlainLines.rowsOf(picture, wider), panel.top(), panel.bottom(), ROWS);
    }

    private static Region withWhite(PlainLines lines, int from, int to, double largestShare) {
        int before = whiteLines(lines, from - 1, -1);
        int after = whiteLines(lines, to, 1);
        // White on both sides is a frame or a page.
        boolean own = Math.min(before, after) == 0 && before + after <= largestShare * (to - from + before + after);
        return own ? lines.between(from - before, to + after) : lines.between(from, to);
    }

    private static int whiteLines(PlainLines lines, int first, int step) {
        int count = 0;
        while (lines.has(first + count * step) && lines.share(first + count * step, WHITE, 255) > 0.98) {
            count++;
        }
        return count;
    }

    /** Looks at the lines before one, and from another to the end. */
    private static boolean areOwn(PlainLines lines, int from, int to, int end) {
        return (from == 0 || isOwn(lines, lines.between(0, from), 0, from))
                && (to == end || isOwn(lines, lines.between(to, end), end - 1, to - 1));
    }

    /** A device's white wedge reaches the edge of its picture, so black rows beyond one were added later. */
    private static boolean isOwn(PlainLines lines, Region margin, int outermost, int panelsEdge) {
        return !DarkGround.isForeign(lines.picture(), margin)
                && !(lines.rows() && lines.holdsWhite(panelsEdge) && !lines.holdsWhite(outermost));
    }
}
