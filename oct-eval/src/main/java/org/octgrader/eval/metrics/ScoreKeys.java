package org.octgrader.eval.metrics;

import java.util.Arrays;

/** Scores as integers that sort in the same order, so that a radix sort can rank them in linear time. */
final class ScoreKeys {
    private static final int DIGIT_BITS = 11;
    private static final int DIGIT_MASK = (1 << DIGIT_BITS) - 1;
    private static final int FEWEST_FOR_RADIX = 2048;

    private ScoreKeys() {}

    static long key(double score) {
        return flipNegative(Double.doubleToRawLongBits(score + 0.0)); // Adding zero ties -0.0 with 0.0.
    }

    static double score(long key) {
        return Double.longBitsToDouble(flipNegative(key));
    }

    /** Returns the keys in ascending order, using the argument as scratch space. */
    static long[] sorted(long[] keys) {
        if (keys.length < FEWEST_FOR_RADIX) {
            Arrays.sort(keys);
            return keys;
        }
        long[] from = keys;
        long[] to = new long[keys.length];
        for (int shift = 0; shift < Long.SIZE; shift += DIGIT_BITS) {
            sortByDigit(from, to, shift);
            long[] swapped = from;
            from = to;
            to = swapped;
        }
        return from;
    }

    private static void sortByDigit(long[] from, long[] to, int shift) {
        int[] next = new int[DIGIT_MASK + 2];
        for (long key : from) {
            next[digit(key, shift) + 1]++;
        }
        for (int digit = 1; digit < next.length; digit++) {
            next[digit] += next[digit - 1];
        }
        for (long key : from) {
            to[next[digit(key, shift)]++] = key;
        }
    }

    private static int digit(long key, int shift) {
        return (int) ((key ^ Long.MIN_VALUE) >>> shift) & DIGIT_MASK;
    }

    private static long flipNegative(long bits) {
        return bits ^ ((bits >> 63) >>> 1);
    }
}
