package org.octgrader.quality;

import java.util.ArrayList;
import java.util.List;
import java.util.function.BiPredicate;
import org.octgrader.scan.GreyImage;
import org.octgrader.scan.Region;

/**
 * Blacks out bright writing that a viewer printed on the dark ground of a B-scan, where no cut can leave it out. Writing
 * over the retina itself stays, because nothing tells it from a lesion.
 */
final class Lettering {
    /** Pixels. The picture is judged in square cells of about a letter's size. */
    private static final int CELL = 16;

    /** Grey levels. Ink is at least this bright, and this much brighter than the ground on both sides of its stroke. */
    private static final int INK = 150;

    private static final int INK_OVER_GROUND = 110;

    private static final int WIDEST_STROKE = 4;

    /** Speckle and floaters give a few such pixels in a cell, and a letter many. */
    private static final int LEAST_INKED = 6;

    private Lettering() {}

    /** Returns the picture itself where it has no writing. */
    static GreyImage erase(GreyImage bScan) {
        List<Region> words = words(bScan);
        if (words.isEmpty()) {
            return bScan;
        }
        int width = bScan.width();
        // Writing near the retina would be taken for part of it, so the retina is found without the writing.
        byte[] unwritten = bScan.toArray();
        words.forEach(word -> blacken(unwritten, width, word, (x, y) -> bScan.get(x, y) >= INK / 2));
        RetinaBand band = RetinaBand.locate(GreyImage.adopt(width, bScan.height(), unwritten));
        byte[] pixels = bScan.toArray();
        for (Region word : words) {
            if (!isOnTheRetina(band, word.left() + word.width() / 2, word.top() + word.height() / 2)) {
                blacken(pixels, width, withRoom(word, bScan), (x, y) -> !isOnTheRetina(band, x, y));
            }
        }
        return GreyImage.adopt(width, bScan.height(), pixels);
    }

    /** Returns each pair of cells, side by side, that both hold ink. */
    private static List<Region> words(GreyImage image) {
        List<Region> words = new ArrayList<>();
        for (int top = 0; top < image.height(); top += CELL) {
            int rows = Math.min(CELL, image.height() - top);
            int[] inked = new int[image.width() / CELL + 1];
            for (int y = Math.max(1, top); y < top + rows; y++) {
                for (int x = WIDEST_STROKE; x < image.width() - WIDEST_STROKE; x++) {
                    inked[x / CELL] += isInk(image, x, y) ? 1 : 0;
                }
            }
            for (int cell = 1; cell < inked.length; cell++) {
                if (Math.min(inked[cell - 1], inked[cell]) >= LEAST_INKED) {
                    int left = (cell - 1) * CELL;
                    words.add(new Region(left, top, Math.min(2 * CELL, image.width() - left), rows));
                }
            }
        }
        words.removeIf(word -> !hasDarkGround(image, word));
        return words;
    }

    /** Strong noise is full of thin bright strokes too, but has little dark between them. */
    private static boolean hasDarkGround(GreyImage image, Region word) {
        PlainLines rows = PlainLines.rowsOf(image, word);
        double dark = 0;
        for (int y = word.top(); y < word.bottom(); y++) {
            dark += rows.share(y, 0, INK / 2);
        }
        return dark > word.height() / 2.0;
    }

    private static boolean isInk(GreyImage image, int x, int y) {
        int level = image.get(x, y);
        if (level < INK || image.get(x, y - 1) < INK_OVER_GROUND) {
            return false;
        }
        int left = level;
        int right = level;
        for (int apart = 1; apart <= WIDEST_STROKE; apart++) {
            left = Math.min(left, image.get(x - apart, y));
            right = Math.min(right, image.get(x + apart, y));
        }
        return level - Math.max(left, right) >= INK_OVER_GROUND;
    }

    /** The ends of a word, and letters that the cells cut in two, hold too little ink to be found themselves. */
    private static Region withRoom(Region word, GreyImage image) {
        int left = Math.max(0, word.left() - 3 * CELL);
        int top = Math.max(0, word.top() - CELL);
        int right = Math.min(image.width(), word.right() + 3 * CELL);
        return new Region(left, top, right - left, Math.min(image.height(), word.bottom() + CELL) - top);
    }

    private static boolean isOnTheRetina(RetinaBand band, int x, int y) {
        double below = y - band.centreRow(x, band.image().width());
        return below >= -band.rowsAbove() && below <= band.rowsBelow();
    }

    private static void blacken(byte[] pixels, int width, Region part, BiPredicate<Integer, Integer> where) {
        for (int y = part.top(); y < part.bottom(); y++) {
            for (int x = part.left(); x < part.right(); x++) {
                pixels[y * width + x] = where.test(x, y) ? 0 : pixels[y * width + x];
            }
        }
    }
}
