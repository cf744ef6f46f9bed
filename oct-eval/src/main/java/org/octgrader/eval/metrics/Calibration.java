package org.octgrader.eval.metrics;

import java.util.Arrays;
import java.util.List;
import java.util.OptionalDouble;
import java.util.stream.IntStream;

/**
 * Whether probabilities mean what they say.
 *
 * @param brierScore the mean squared difference between probability and outcome
 * @param reliabilityCurve the bins that hold a case, in ascending order
 */
public record Calibration(OptionalDouble brierScore, List<Bin> reliabilityCurve) {
    /** The cases whose probabilities lie in one range, and the share of them that were positive. */
    public record Bin(int cases, double meanProbability, double positiveShare) {}

    /** Copies the list. */
    public Calibration {
        reliabilityCurve = List.copyOf(reliabilityCurve);
    }

    /** Sorts the cases into bins of equal width, each of which includes its upper edge. */
    public static Calibration of(boolean[] truth, double[] probabilities, int bins) {
        Numbers.requireSameLength(truth.length, probabilities.length);
        Numbers.require(bins > 0, "needs a bin or more, not " + bins);
        double[] innerEdges =
                IntStream.range(1, bins).mapToDouble(i -> i * (1.0 / bins)).toArray();
        int[] cases = new int[bins];
        double[] positives = new double[bins];
        double[] sums = new double[bins];
        double squaredError = 0;
        for (int i = 0; i < truth.length; i++) {
            double probability = probabilities[i];
            Numbers.require(probability >= 0 && probability <= 1, "a probability is not between 0 and 1");
            int found = Arrays.binarySearch(innerEdges, probability);
            int bin = found >= 0 ? found : -found - 1;
            int outcome = truth[i] ? 1 : 0;
            cases[bin]++;
            positives[bin] += outcome;
            sums[bin] += probability;
            squaredError += (probability - outcome) * (probability - outcome);
        }
        return new Calibration(
                Numbers.ratio(squaredError, truth.length),
                IntStream.range(0, bins)
                        .filter(bin -> cases[bin] > 0)
                        .mapToObj(bin -> new Bin(cases[bin], sums[bin] / cases[bin], positives[bin] / cases[bin]))
                        .toList());
    }
}
