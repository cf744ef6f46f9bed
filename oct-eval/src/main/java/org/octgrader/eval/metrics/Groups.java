package org.octgrader.eval.metrics;

import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.stream.IntStream;

/** Numbers the patients or strata of a list of cases from 0, in order of first appearance. */
final class Groups {
    private final int[] groupOfCase;
    private final int count;
    // The cases in runs, each within one group and one word of a bit set, so that a resample need not visit every case.
    private final int[] runStarts;
    private final long[] runBits;

    Groups(List<?> keys) {
        Map<Object, Integer> numbers = new HashMap<>();
        groupOfCase = keys.stream()
                .mapToInt(key -> numbers.computeIfAbsent(Objects.requireNonNull(key), unused -> numbers.size()))
                .toArray();
        count = numbers.size();
        runStarts = IntStream.range(0, groupOfCase.length)
                .filter(i -> i % Long.SIZE == 0 || groupOfCase[i] != groupOfCase[i - 1])
                .toArray();
        runBits = new long[runStarts.length];
        for (int run = 0; run < runStarts.length; run++) {
            int end = run + 1 < runStarts.length ? runStarts[run + 1] : groupOfCase.length;
            runBits[run] = (-1L >>> (Long.SIZE - (end - runStarts[run]))) << (runStarts[run] % Long.SIZE);
        }
    }

    /** Returns the bit set of the cases for whose group a binary digit of a number is 1. */
    long[] casesWithDigit(int[] numberOfGroup, int digit) {
        long[] words = new long[(groupOfCase.length + Long.SIZE - 1) / Long.SIZE];
        int current = 0;
        long bits = 0;
        for (int run = 0; run < runStarts.length; run++) {
            int word = runStarts[run] >>> 6;
            long isSet = -((numberOfGroup[groupOfCase[runStarts[run]]] >> digit) & 1);
            bits = (word == current ? bits : 0) | (runBits[run] & isSet);
            words[word] = bits;
            current = word;
        }
        return words;
    }

    int of(int index) {
        return groupOfCase[index];
    }

    int count() {
        return count;
    }

    int cases() {
        return groupOfCase.length;
    }
}
