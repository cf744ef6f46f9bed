package org.octgrader.eval.study;

import java.util.OptionalDouble;
import java.util.function.Function;
import java.util.stream.IntStream;
import org.octgrader.eval.metrics.Areas;
import org.octgrader.eval.metrics.Bootstrap;
import org.octgrader.eval.metrics.BootstrapSample;
import org.octgrader.eval.metrics.DeLong;
import org.octgrader.eval.metrics.Estimate;
import org.octgrader.eval.metrics.Grades;
import org.octgrader.eval.metrics.Ranking;

/**
 * Two models' AUCs for one label, on the cases that have a definite grade and a probability from both. Immutable.
 *
 * @param cases the number of those cases
 * @param first the first model's AUC
 * @param second the second model's AUC
 * @param difference the first less the second, with an interval that resamples patients
 * @param test DeLong's test, which takes the cases to be independent
 */
public record AucComparison(int cases, OptionalDouble first, OptionalDouble second, Estimate difference, DeLong test) {
    /** A score is NaN where its model gives none. */
    static AucComparison of(Grades reference, double[] first, double[] second, Bootstrap bootstrap) {
        Grades shared = Grades.of(
                reference.size(),
                i -> reference.isKnown(i) && !Double.isNaN(first[i]) && !Double.isNaN(second[i]),
                reference::isPresent);
        int[] cases = IntStream.range(0, shared.size()).filter(shared::isKnown).toArray();
        boolean[] truth = new boolean[cases.length];
        for (int i = 0; i < cases.length; i++) {
            truth[i] = shared.isPresent(cases[i]);
        }
        Ranking ofFirst = Ranking.of(shared, first);
        Ranking ofSecond = Ranking.of(shared, second);
        Function<BootstrapSample, Areas> firstAreas = ofFirst.areas(bootstrap);
        Function<BootstrapSample, Areas> secondAreas = ofSecond.areas(bootstrap);
        return new AucComparison(
                cases.length,
                ofFirst.roc().auc(),
                ofSecond.roc().auc(),
                bootstrap.estimate(sample -> difference(
                        firstAreas.apply(sample).auc(),
                        secondAreas.apply(sample).auc())),
                DeLong.test(truth, at(cases, first), at(cases, second)));
    }

    private static OptionalDouble difference(OptionalDouble first, OptionalDouble second) {
        return first.isPresent() && second.isPresent()
                ? OptionalDouble.of(first.getAsDouble() - second.getAsDouble())
                : OptionalDouble.empty();
    }

    private static double[] at(int[] cases, double[] scores) {
        return IntStream.of(cases).mapToDouble(i -> scores[i]).toArray();
    }
}
