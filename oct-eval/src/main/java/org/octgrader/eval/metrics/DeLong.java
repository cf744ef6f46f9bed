package org.octgrader.eval.metrics;

import java.util.Arrays;
import java.util.OptionalDouble;
import java.util.stream.IntStream;
import org.apache.commons.statistics.descriptive.Variance;
import org.apache.commons.statistics.distribution.NormalDistribution;

/**
 * The test of DeLong, DeLong and Clarke-Pearson (1988) for two AUCs on the same cases. It takes the cases to be
 * independent: with several scans of a patient, bootstrap the difference instead.
 *
 * @param difference the first AUC minus the second
 * @param z the difference over its standard error; undefined with fewer than two of a class, or with no variance
 * @param pValue two-sided
 */
public record DeLong(OptionalDouble difference, OptionalDouble z, OptionalDouble pValue) {
    /** Compares two sets of finite scores. */
    public static DeLong test(boolean[] truth, double[] first, double[] second) {
        Numbers.require(
                Arrays.stream(first).allMatch(Double::isFinite)
                        && Arrays.stream(second).allMatch(Double::isFinite),
                "a score is not finite");
        Ranking a = Ranking.of(Grades.of(truth), first);
        Ranking b = Ranking.of(Grades.of(truth), second);
        double difference = a.roc().auc().orElse(Double.NaN) - b.roc().auc().orElse(Double.NaN);
        OptionalDouble z = Numbers.ratio(difference, Math.sqrt(variance(a, b, true) + variance(a, b, false)));
        OptionalDouble p = z.stream()
                .map(value -> 2 * NormalDistribution.of(0, 1).survivalProbability(Math.abs(value)))
                .findAny();
        return new DeLong(Numbers.defined(difference), z, p);
    }

    private static double variance(Ranking a, Ranking b, boolean positive) {
        double[] first = a.placements(positive);
        double[] second = b.placements(positive);
        double[] differences = IntStream.range(0, first.length)
                .mapToDouble(i -> first[i] - second[i])
                .toArray();
        return first.length < 2 ? Double.NaN : Variance.of(differences).getAsDouble() / first.length;
    }
}
