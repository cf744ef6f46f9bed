package org.octgrader.eval.metrics;

import java.util.Arrays;
import java.util.OptionalDouble;
import java.util.stream.DoubleStream;
import org.apache.commons.statistics.inference.MannWhitneyUTest;

/**
 * The two-sided Mann-Whitney-Wilcoxon test. It is exact when both samples have fewer than 50 values and none tie;
 * otherwise it is normal, with tie and continuity corrections.
 *
 * @param u the pairs in which the first sample's value is the greater, a tie counting half; undefined if one is empty
 * @param pValue also undefined when every value is the same
 */
public record MannWhitney(OptionalDouble u, OptionalDouble pValue) {
    /** Compares two independent samples. */
    public static MannWhitney test(double[] first, double[] second) {
        if (first.length == 0 || second.length == 0) {
            return new MannWhitney(OptionalDouble.empty(), OptionalDouble.empty());
        }
        MannWhitneyUTest.Result result = MannWhitneyUTest.withDefaults().test(withOneZero(first), withOneZero(second));
        boolean varies =
                DoubleStream.concat(Arrays.stream(first), Arrays.stream(second)).anyMatch(value -> value != first[0]);
        return new MannWhitney(
                OptionalDouble.of(result.getStatistic()),
                varies ? Numbers.defined(result.getPValue()) : OptionalDouble.empty());
    }

    // Commons Statistics ranks -0.0 below 0.0, where they should tie.
    private static double[] withOneZero(double[] values) {
        return Arrays.stream(values).map(value -> value + 0.0).toArray();
    }
}
