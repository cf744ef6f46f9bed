package org.octgrader.eval.metrics;

import java.util.Arrays;
import java.util.Collection;
import java.util.List;
import java.util.OptionalDouble;
import java.util.function.Function;
import org.apache.commons.statistics.descriptive.StandardDeviation;

/**
 * The unweighted mean of a metric over labels, classes or graders.
 *
 * @param mean over those for which the metric is defined
 * @param standardDeviation the sample standard deviation over the same; undefined with fewer than two
 * @param skipped the names of those for which it is undefined
 */
public record MacroMean(OptionalDouble mean, OptionalDouble standardDeviation, List<String> skipped) {
    /** Copies the list. */
    public MacroMean {
        skipped = List.copyOf(skipped);
    }

    /** Averages the metric of each name. */
    public static MacroMean over(Collection<String> names, Function<String, OptionalDouble> metric) {
        double[] values = names.stream()
                .flatMapToDouble(name -> metric.apply(name).stream())
                .toArray();
        return of(
                values,
                names.stream().filter(name -> metric.apply(name).isEmpty()).toList());
    }

    /** Averages values that are all defined. */
    public static MacroMean of(double[] values, List<String> skipped) {
        return new MacroMean(
                Arrays.stream(values).average(),
                values.length < 2
                        ? OptionalDouble.empty()
                        : OptionalDouble.of(StandardDeviation.of(values).getAsDouble()),
                skipped);
    }

    @Override
    public String toString() {
        return Numbers.text(mean)
                + (standardDeviation.isEmpty() ? "" : " (SD " + Numbers.text(standardDeviation) + ")")
                + (skipped.isEmpty() ? "" : ", without " + String.join(", ", skipped));
    }
}
