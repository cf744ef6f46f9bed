package org.octgrader.eval.metrics;

import java.util.Arrays;
import java.util.stream.IntStream;

/** One draw of a {@link Bootstrap}: how many times each case came up. */
public final class BootstrapSample {
    private final Groups patients;
    private final int[] times;
    // The weights in binary, a bit set for each digit, so that one machine word counts 64 cases.
    private final long[][] digits;

    /** Takes how many times each patient came up. */
    BootstrapSample(Groups patients, int[] times) {
        this.patients = patients;
        this.times = times;
        int usedBits = 0;
        for (int count : times) {
            usedBits |= count;
        }
        digits = new long[Integer.SIZE - Integer.numberOfLeadingZeros(usedBits)][];
        Arrays.setAll(digits, digit -> patients.casesWithDigit(times, digit));
    }

    static BootstrapSample everyCase(Groups patients) {
        int[] times = new int[patients.count()];
        Arrays.fill(times, 1);
        return new BootstrapSample(patients, times);
    }

    /** Returns how many times a case was drawn. */
    public int weight(int index) {
        return times[patients.of(index)];
    }

    /** Returns the indices of the cases in ascending order, each as many times as it was drawn. */
    public int[] cases() {
        int[] cases =
                new int[IntStream.range(0, patients.cases()).map(this::weight).sum()];
        int end = 0;
        for (int i = 0; i < patients.cases(); i++) {
            Arrays.fill(cases, end, end + weight(i), i);
            end += weight(i);
        }
        return cases;
    }

    /** Returns how many times each patient was drawn; the array is not to be changed. */
    int[] timesOf(Groups expected) {
        Numbers.require(patients.equals(expected), "the resample is of another bootstrap");
        return times;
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
        if (size != patients.cases()) {
            throw new IllegalArgumentException("the bootstrap has " + patients.cases() + " cases, not " + size);
        }
    }
}
