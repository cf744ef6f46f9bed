package org.octgrader.eval.metrics;

import java.util.Locale;
import java.util.OptionalDouble;

/** Arithmetic and checks that the metrics share. */
final class Numbers {
    private Numbers() {}

    static OptionalDouble ratio(double numerator, double denominator) {
        return defined(numerator / denominator);
    }

    static OptionalDouble defined(double value) {
        return Double.isFinite(value) ? OptionalDouble.of(value) : OptionalDouble.empty();
    }

    static String text(OptionalDouble value) {
        return value.isEmpty() ? "undefined" : String.format(Locale.ROOT, "%.3f", value.getAsDouble());
    }

    static void requireSameLength(int first, int second) {
        require(first == second, "the lengths differ: " + first + " and " + second);
    }

    static void require(boolean condition, String problem) {
        if (!condition) {
            throw new IllegalArgumentException(problem);
        }
    }
}
