package org.octgrader.eval.metrics;

import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;

/** Numbers the patients or strata of a list of cases from 0, in order of first appearance. */
final class Groups {
    private final int[] groupOfCase;
    private final int count;

    Groups(List<?> keys) {
        Map<Object, Integer> numbers = new HashMap<>();
        groupOfCase = keys.stream()
                .mapToInt(key -> numbers.computeIfAbsent(Objects.requireNonNull(key), unused -> numbers.size()))
                .toArray();
        count = numbers.size();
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
