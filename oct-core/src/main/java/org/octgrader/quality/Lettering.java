package org.octgrader.quality;

import java.util.Arrays;
import org.octgrader.scan.GreyImage;

/**
 * Blacks out bright writing that a viewer printed on the dark ground of a B-scan, where no cut can leave it out. Writing
 * over the retina itself stays, because nothing tells it from a lesion.
 */
final class Lettering {
    /** Pixels. The picture is judged in square cells of about a letter's size. */
    private static final int CELL = 16;

    /** Grey levels. Ink is at least this bright, and this much brighter than the ground two columns away. */
    private static final int INK = 150;

    private static final int INK_OVER_GROUND = 110;

    /** Speckle and floaters give a few such pixels in a cell, and a letter many. */
    private static final int LEAST_INKED = 12;

    private Lettering() {}

    /** Returns the picture itself where it has no writing. */
    static GreyImage erase(GreyImage bScan) {
        RetinaBand band = RetinaBand.locate(bScan);
        int width = bScan.width();
        int[] retinaTop = new int[width];
        int[] retinaBottom = new int[width];
        Arrays.setAll(retinaTop, x -> (int) (band.centreRow(x, width) - band.rowsAbove()));
        Arrays.setAll(retinaBottom, x -> (int) (band.centreRow(x, width) + band.rowsBelow()));
        int columns = width / CELL + 1;
        int[] inked = new int[columns * (bScan.height() / CELL + 1)];
        for (int y = 0; y < bScan.height(); y++) {
            for (int x = 2; x < width - 2; x++) {
                if (isInk(band.image(), x, y) && (y < retinaTop[x] || y > retinaBottom[x])) {
                    inked[y / CELL * columns + x / CELL]++;
                }
            }
        }
        if (Arrays.stream(inked).allMatch(count -> count < LEAST_INKED)) {
            return bScan;
        }
        byte[] pixels = bScan.toArray();
        for (int cell = 0; cell < inked.length; cell++) {
            // The cells all round go too, for the ends of words that reach into them.
            int left = (cell % columns - 2) * CELL;
            int top = (cell / columns - 1) * CELL;
            int bottom = inked[cell] < LEAST_INKED ? 0 : Math.min(bScan.height(), top + 3 * CELL);
            for (int y = Math.max(0, top); y < bottom; y++) {
                for (int x = Math.max(0, left); x < Math.min(width, left + 5 * CELL); x++) {
                    if (y < retinaTop[x] || y > retinaBottom[x]) {
                        pixels[y * width + x] = 0;
                    }
                }
            }
        }
        return GreyImage.adopt(width, bScan.height(), pixels);
    }

    private static boolean isInk(GreyImage image, int x, int y) {
        int level = image.get(x, y);
        return level >= INK && level - Math.min(image.get(x - 2, y), image.get(x + 2, y)) >= INK_OVER_GROUND;
    }
}
