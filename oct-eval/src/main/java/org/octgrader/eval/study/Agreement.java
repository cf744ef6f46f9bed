package org.octgrader.eval.study;

import java.util.List;
import java.util.Map;
import org.octgrader.eval.metrics.BinaryConfusion;
import org.octgrader.eval.metrics.Bootstrap;
import org.octgrader.eval.metrics.Comparison;
import org.octgrader.eval.metrics.Estimate;

/**
 * One rater against a vote, on one label.
 *
 * @param confusion the rater's calls, with the vote as the reference
 * @param kappa Cohen's kappa with its interval
 */
public record Agreement(BinaryConfusion confusion, Estimate kappa) {
    /** Measures several comparisons on one pass of resamples. */
    static <K> Map<K, Agreement> measure(Map<K, Comparison> comparisons, Bootstrap bootstrap) {
        List<K> keys = List.copyOf(comparisons.keySet());
        List<Estimate> kappas = bootstrap.estimateAll(sample -> comparisons.values().stream()
                .map(comparison -> comparison.confusion(sample).kappa())
                .toList());
        return Keyed.map(
                keys, key -> new Agreement(Keyed.get(comparisons, key).confusion(), kappas.get(keys.indexOf(key))));
    }

    @Override
    public String toString() {
        return "kappa " + kappa + " on " + confusion.total() + " images";
    }
}
