package org.octgrader.eval.metrics;

import java.util.OptionalDouble;

/**
 * A metric with its 95% percentile bootstrap interval.
 *
 * @param value the metric on the data as they are
 * @param low the lower limit; empty with fewer than two patients, when most resamples left the metric undefined, or
 *     when the interval has no width
 * @param high the upper limit; empty when {@code low} is
 * @param undefinedSamples the resamples in which the metric was undefined; the limits come from the others
 */
public record Estimate(OptionalDouble value, OptionalDouble low, OptionalDouble high, int undefinedSamples) {
    /** Returns a metric that has no interval. */
    public static Estimate of(OptionalDouble value) {
        return new Estimate(value, OptionalDouble.empty(), OptionalDouble.empty(), 0);
    }

    @Override
    public String toString() {
        return Numbers.text(value)
                + (low.isEmpty() ? "" : " (" + Numbers.text(low) + " to " + Numbers.text(high) + ")");
    }
}
