package org.octgrader.eval.metrics;

import java.util.Arrays;

/** One draw of a {@link Bootstrap}: how many times each case came up. */
public final class Resample {
    private final int[] weights;
    // The weights in binary, a bit set for each digit, so that one machine word counts 64 cases.
    private final long[][] digits;

    Resample(int[] weights) {
        this.weights = weights;
        int usedBits = 0;
        for (int weight : weights) {
            usedBits |= weight;
        }
        digits = new long[Integer.SIZE - Integer.numberOfLeadingZeros(usedBits)][(weights.length + 63) / 64];
        for (int digit = 0; digit < digits.length; digit++) {
            for (int start = 0; start < weights.length; start += 64) {
                digits[digit][start / 64] = word(weights, start, digit);
            }
        }
    }

    private static long word(int[] weights, int start, int digit) {
        long word = 0;
        for (int i = Math.min(start + 64, weights.length) - 1; i >= start; i--) {
            word = (word << 1) | ((weights[i] >> digit) & 1);
        }
        return word;
    }

    static Resample everyCase(int size) {
        int[] weights = new int[size];
        Arrays.fill(weights, 1);
        return new Resample(weights);
    }

    /** Returns how many times a case was drawn. */
    public int weight(int index) {
        return weights[index];
    }

    /** Returns the indices of the cases in ascending order, each as many times as it was drawn. */
    public int[] cases() {
        int[] cases = new int[Arrays.stream(weights).sum()];
        int end = 0;
        for (int i = 0; i < weights.length; i++) {
            Arrays.fill(cases, end, end + weights[i], i);
            end += weights[i];
        }
        return cases;
    }

    /** Sums the weights of the cases in a bit set. */
    long count(long[] cases) {
        long total = 0;
        for (int digit = 0; digit < digits.length; digit++) {
            long[] words = digits[digit];
            int ones = 0;
            for (int word = 0; word < cases.length; word++) {
                ones += Long.bitCount(cases[word] & words[word]);
            }
            total += (long) ones << digit;
        }
        return total;
    }

    void requireSize(int size) {
        if (size != weights.length) {
            throw new IllegalArgumentException("the bootstrap has " + weights.length + " cases, not " + size);
        }
    }
}
