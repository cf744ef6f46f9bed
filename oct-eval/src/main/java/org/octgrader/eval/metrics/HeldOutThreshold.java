package org.octgrader.eval.metrics;

import java.util.List;
import java.util.Optional;
import java.util.OptionalDouble;

/**
 * A Youden point chosen on a share of the patients and scored on the others.
 *
 * @param fitted the threshold, and its calls on the cases that chose it
 * @param onRest its calls on the other cases: the figure to report
 * @param aucOnRest the AUC on those other cases
 * @param aucOnAll the AUC on every case
 */
public record HeldOutThreshold(
        OperatingPoint fitted, BinaryConfusion onRest, OptionalDouble aucOnRest, OptionalDouble aucOnAll) {
    /** Splits as {@link PatientSplits#holdOut} does. Returns nothing when the chosen share lacks a class. */
    public static Optional<HeldOutThreshold> fit(
            List<?> patients, boolean[] truth, double[] scores, double share, long seed) {
        OptionalDouble aucOnAll = RocCurve.of(truth, scores).auc();
        boolean[] chosen = PatientSplits.holdOut(patients, truth, share, seed);
        Grades fitting = Grades.of(truth.length, i -> chosen[i], i -> truth[i]);
        Grades rest = Grades.of(truth.length, i -> !chosen[i], i -> truth[i]);
        return Ranking.of(fitting, scores).roc().youden().map(point -> {
            Grades calls = Grades.of(truth.length, i -> true, i -> scores[i] >= point.threshold());
            return new HeldOutThreshold(
                    point,
                    Comparison.of(rest, calls).confusion(),
                    Ranking.of(rest, scores).roc().auc(),
                    aucOnAll);
        });
    }
}
