package org.octgrader.io.heidelberg;

import java.util.Arrays;

/**
 * Samples one stored E2E B-scan bilinearly, as its alignment says. Within half a pixel of the edge, the edge pixel stands
 * for its missing neighbour; what falls further outside is NaN.
 *
 * <p>The shear is taken out while the words are looked up, so that the arithmetic runs over whole rows with one index,
 * which is the only kind of loop that JDK 17 turns into vector instructions.
 */
final class E2eResampler {
    private final short[] words;
    private final float[] valueByWord;
    private final int width;
    private final int height;
    private final int columnShift;
    private final float across;
    private final int[] rowShift;
    private final int[] offsets;
    // NaN in a column that lies outside.
    private final float[] down;
    // The columns whose right neighbour is not the left one of the next column.
    private final int[] breaks;
    private final int leastShift;
    private final int mostShift;
    private final float[] left;
    private final float[] right;

    private E2eResampler(short[] words, float[] valueByWord, int width, E2eAlignment alignment) {
        this.words = words;
        this.valueByWord = valueByWord;
        this.width = width;
        height = words.length / width;
        columnShift = (int) Math.floor(alignment.shiftX());
        across = alignment.shiftX() - columnShift;
        rowShift = new int[width];
        offsets = new int[width];
        down = new float[width];
        int[] found = new int[width];
        int count = 0;
        for (int x = width - 1; x >= 0; x--) {
            double shift = alignment.rise(x, width);
            rowShift[x] = (int) Math.floor(shift);
            offsets[x] = rowShift[x] * width + clamp(x + columnShift, width);
            down[x] = E2eAlignment.isInside((x + columnShift) + across, width)
                    ? (float) (shift - rowShift[x])
                    : Float.NaN;
            if (x == width - 1 || rowShift[x] != rowShift[x + 1]) {
                found[count++] = x;
            }
        }
        breaks = Arrays.copyOf(found, count);
        leastShift = Math.min(rowShift[0], rowShift[width - 1]);
        mostShift = Math.max(rowShift[0], rowShift[width - 1]);
        left = new float[width];
        right = new float[width];
    }

    static void resample(short[] words, float[] valueByWord, int width, E2eAlignment alignment, LinearFrame frame) {
        if (alignment.moves()) {
            new E2eResampler(words, valueByWord, width, alignment).into(frame);
            return;
        }
        float[] row = new float[width];
        for (int start = 0; start < words.length; start += width) {
            lookUp(words, start, valueByWord, row);
            frame.append(row, width);
        }
    }

    private static void lookUp(short[] words, int start, float[] valueByWord, float[] row) {
        for (int x = 0; x < row.length; x++) {
            row[x] = valueByWord[words[start + x] & 0xFFFF];
        }
    }

    private void into(LinearFrame frame) {
        float[] upper = new float[width];
        float[] row = new float[width];
        gather(0);
        blend(left, right, across, down, upper, row);
        for (int y = 0; y < height; y++) {
            gather(y + 1);
            blend(left, right, across, down, upper, row);
            if (y + leastShift < 0 || y + mostShift >= height - 1) {
                blankOutside(y, row);
            }
            if (frame.usesEveryBit()) {
                cut(row);
            }
            frame.append(row, width);
        }
    }

    /** Fetches the two stored neighbours that lie just above each pixel of a row. */
    private void gather(int y) {
        if (y + leastShift >= 0 && y + mostShift < height) {
            gatherInside(words, y * width, offsets, valueByWord, left);
        } else {
            gatherAtEdge(y);
        }
        System.arraycopy(left, 1, right, 0, width - 1);
        for (int x : breaks) {
            right[x] = stored(x + columnShift + 1, y + rowShift[x]);
        }
    }

    private static void gatherInside(short[] words, int start, int[] offsets, float[] valueByWord, float[] row) {
        for (int x = 0; x < row.length; x++) {
            row[x] = valueByWord[words[start + offsets[x]] & 0xFFFF];
        }
    }

    private void gatherAtEdge(int y) {
        for (int x = 0; x < width; x++) {
            left[x] = stored(x + columnShift, y + rowShift[x]);
        }
    }

    /** Makes a row, and leaves its lower neighbours as the upper ones of the next. */
    private static void blend(float[] left, float[] right, float across, float[] down, float[] upper, float[] row) {
        for (int x = 0; x < row.length; x++) {
            float above = upper[x];
            float below = left[x] + across * (right[x] - left[x]);
            row[x] = above + down[x] * (below - above);
            upper[x] = below;
        }
    }

    private void blankOutside(int y, float[] row) {
        for (int x = 0; x < width; x++) {
            if (!E2eAlignment.isInside((y + rowShift[x]) + down[x], height)) {
                row[x] = Float.NaN;
            }
        }
    }

    private static void cut(float[] row) {
        for (int x = 0; x < row.length; x++) {
            row[x] = E2eWords.cutMantissa(row[x]);
        }
    }

    private float stored(int x, int y) {
        return valueByWord[words[clamp(y, height) * width + clamp(x, width)] & 0xFFFF];
    }

    private static int clamp(int position, int size) {
        return Math.max(0, Math.min(size - 1, position));
    }
}
