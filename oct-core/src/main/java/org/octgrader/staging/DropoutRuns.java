package org.octgrader.staging;

import java.util.List;

/**
 * One finding's probability in each Monte Carlo dropout run. Immutable.
 *
 * @param probabilities the positive class's softmax in each run; at least one
 */
public record DropoutRuns(List<Double> probabilities) {
    /** How many runs a stager makes. */
    public static final int COUNT = 10;

    /** Checks and copies the list. */
    public DropoutRuns {
        probabilities = List.copyOf(probabilities);
        if (probabilities.isEmpty() || !probabilities.stream().allMatch(p -> p >= 0 && p <= 1)) {
            throw new IllegalArgumentException("Not one or more probabilities: " + probabilities);
        }
    }

    /** Returns the mean probability. */
    public double mean() {
        return probabilities.stream().mapToDouble(p -> p).average().orElseThrow();
    }

    /**
     * Returns the margin of confidence as published: the mean gap between the higher and the lower softmax. It stays
     * high when confident runs take opposite sides; see {@link #marginOfMean} and {@link #disagree}.
     */
    public double margin() {
        return probabilities.stream()
                .mapToDouble(p -> Math.abs(2 * p - 1))
                .average()
                .orElseThrow();
    }

    /** Returns the gap between the two classes' mean probabilities. */
    public double marginOfMean() {
        return Math.abs(2 * mean() - 1);
    }

    /** Returns whether the runs fall on both sides of a threshold. */
    public boolean disagree(double threshold) {
        return probabilities.stream().map(p -> p >= threshold).distinct().count() > 1;
    }
}
