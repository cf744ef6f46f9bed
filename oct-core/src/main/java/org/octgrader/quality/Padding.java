package org.octgrader.quality;

/** Blackens the white wedges that Spectralis exports put where an aligned B-scan has no data. */
final class Padding {
    private static final int WHITE = 240;

    /** JPEG ringing and interpolation smear a wedge over this many pixels. */
    private static final int FRINGE = 3;

    private Padding() {}

    /** Every wedge reaches the top or the bottom edge, so each column is cleared from both of its ends. */
    static void blacken(byte[] pixels, int width, int height) {
        int[] fromTop = whiteRuns(pixels, width, height, 0, width);
        int[] fromBottom = whiteRuns(pixels, width, height, (height - 1) * width, -width);
        clear(pixels, height, fromTop, 0, width);
        clear(pixels, height, fromBottom, (height - 1) * width, -width);
    }

    private static int[] whiteRuns(byte[] pixels, int width, int height, int edge, int step) {
        int[] runs = new int[width];
        for (int x = 0; x < width; x++) {
            int run = 0;
            while (run < height && (pixels[edge + run * step + x] & 0xFF) >= WHITE) {
                run++;
            }
            runs[x] = run;
        }
        return runs;
    }

    private static void clear(byte[] pixels, int height, int[] runs, int edge, int step) {
        for (int x = 0; x < runs.length; x++) {
            int longest = 0;
            for (int near = Math.max(0, x - FRINGE); near <= Math.min(runs.length - 1, x + FRINGE); near++) {
                longest = Math.max(longest, runs[near]);
            }
            int depth = longest == 0 ? 0 : Math.min(height, longest + FRINGE);
            for (int y = 0; y < depth; y++) {
                pixels[edge + y * step + x] = 0;
            }
        }
    }
}
