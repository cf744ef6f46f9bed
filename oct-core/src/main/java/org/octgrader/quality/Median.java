package org.octgrader.quality;

import java.util.Arrays;

/** The median, for a module that depends on no library. */
final class Median {
    private Median() {}

    /** Returns the upper median of one or more values. */
    static double of(double[] values) {
        return of(values, 0, values.length);
    }

    /** Returns the upper median of the values from one index up to another. */
    static double of(double[] values, int from, int to) {
        double[] sorted = Arrays.copyOfRange(values, from, to);
        Arrays.sort(sorted);
        return sorted[sorted.length / 2];
    }
}
