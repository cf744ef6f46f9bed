package org.octgrader.quality;

import org.octgrader.scan.GreyImage;
import org.octgrader.scan.Region;

/**
 * The vitreous and the depths of a B-scan can be so dark that their rows are plain, and {@link Panels} then cuts them
 * off. This gives them back, as far as the next caption, picture or margin.
 */
final class DarkGround {
    /** Grey levels. */
    private static final int DARK = 48;

    private static final int LETTER_EDGE = 64;

    /** A row through a few letters has this many sharp edges, and the border of a white wedge has fewer. */
    private static final int EDGES_OF_TEXT = 6;

    private static final double GREY_SHARE_OF_A_PICTURE = 0.15;

    /** Rows that span no more grey levels than this hold no signal at all. */
    private static final int EMPTY = 1;

    private DarkGround() {}

    /** Returns a panel with the dark rows above and below it. */
    static Region around(GreyImage picture, Region panel) {
        PlainLines rows = PlainLines.rowsOf(picture, panel);
        return rows.between(lastRow(rows, panel.top(), -1), lastRow(rows, panel.bottom() - 1, 1) + 1);
    }

    private static int lastRow(PlainLines rows, int edge, int step) {
        int lastWithSignal = edge;
        int last = edge;
        while (rows.has(last + step)) {
            int next = last + step;
            if (rows.isPlain(next, PlainLines.RIPPLE)) {
                if (rows.level(next) > DARK) {
                    break;
                }
                // Far from any signal, a ripple is JPEG's echo of the next caption.
                lastWithSignal = lastWithSignal == last && !rows.isPlain(next, EMPTY) ? next : lastWithSignal;
            } else {
                while (rows.has(next + step) && !rows.isPlain(next + step, PlainLines.RIPPLE)) {
                    next += step;
                }
                Region block = rows.between(Math.min(last + step, next), Math.max(last + step, next) + 1);
                if (isForeign(rows.picture(), block)) {
                    break;
                }
                lastWithSignal = next;
            }
            last = next;
        }
        // Where the vitreous is pure black, the retina needs some of it, or it would seem to be cut off.
        int room = endsInTissue(rows, lastWithSignal, -step) ? rows.part().height() / 2 : 0;
        return lastWithSignal + step * Math.min(room, Math.abs(last - lastWithSignal));
    }

    /** Tissue that begins in a few columns is the retina's own top; where it begins in most, the retina is cut off. */
    private static boolean endsInTissue(PlainLines rows, int edge, int inwards) {
        Region panel = rows.part();
        int inside = edge + inwards * Math.min(panel.height() - 1, 16);
        return rows.has(edge - inwards)
                && rows.level(edge - inwards) <= PlainLines.RIPPLE
                && !rows.holdsWhite(edge)
                && rows.share(edge, 0, PlainLines.RIPPLE) > 1 - GREY_SHARE_OF_A_PICTURE
                && rows.share(inside, DARK, 255) > GREY_SHARE_OF_A_PICTURE;
    }

    /** Returns whether a block holds text, or is too grey for a black or white margin. */
    static boolean isForeign(GreyImage picture, Region block) {
        for (int y = block.top(); y < block.bottom(); y++) {
            int edges = 0;
            for (int x = block.left() + 2; x < block.right(); x += 2) {
                edges += Math.abs(picture.get(x, y) - picture.get(x - 2, y)) > LETTER_EDGE ? 1 : 0;
            }
            if (edges >= EDGES_OF_TEXT) {
                return true;
            }
        }
        return greyShare(picture, block) > GREY_SHARE_OF_A_PICTURE;
    }

    private static double greyShare(GreyImage picture, Region block) {
        int grey = 0;
        for (int y = block.top(); y < block.bottom(); y++) {
            for (int x = block.left(); x < block.right(); x++) {
                int level = picture.get(x, y);
                grey += level > DARK && level < PlainLines.WHITE ? 1 : 0;
            }
        }
        return (double) grey / block.width() / block.height();
    }
}
