package org.octgrader.train.evidence;

import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.octgrader.eval.metrics.BinaryConfusion;
import org.octgrader.logits.Ensemble;

/** One output's threshold, and for each fold the threshold that the other folds alone would have chosen. */
public final class Thresholds {
    private static final double DEFAULT = 0.5;

    /** With fewer cases of either label, a fitted threshold is mostly noise. */
    private static final int LEAST_CASES = 10;

    /** Calls are blurred over this many logits, so that the best threshold lies on a plateau and not on a spike. */
    private static final double BLUR = 0.35;

    /** Blurred calls are fractions, and the confusion matrix counts in whole numbers. */
    private static final int PARTS = 1000;

    private final double shipped;
    private final Map<Integer, Double> withoutFold = new HashMap<>();

    private Thresholds(double shipped) {
        this.shipped = shipped;
    }

    /** Returns a threshold that was not fitted to any case. */
    public static Thresholds fixed(double threshold) {
        return new Thresholds(threshold);
    }

    /** Chooses the thresholds with the highest kappa. */
    public static Thresholds fit(List<Scored> cases) {
        long positives = cases.stream().filter(Scored::truth).count();
        // Decided once for all folds: a fold that fell back to the default would score a threshold that is not shipped.
        if (Math.min(positives, cases.size() - positives) < LEAST_CASES) {
            return fixed(DEFAULT);
        }
        Thresholds thresholds = new Thresholds(best(cases));
        for (Scored scored : cases) {
            thresholds.withoutFold.computeIfAbsent(
                    scored.fold(),
                    fold -> best(
                            cases.stream().filter(other -> other.fold() != fold).toList()));
        }
        return thresholds;
    }

    public double shipped() {
        return shipped;
    }

    /** Returns the threshold that never saw a fold. */
    public double without(int fold) {
        return withoutFold.getOrDefault(fold, shipped);
    }

    /** Calls a case with a threshold that never saw its fold. */
    public boolean calls(int fold, double probability) {
        return probability >= without(fold);
    }

    private static double best(List<Scored> cases) {
        long positives = cases.stream().filter(Scored::truth).count();
        long negatives = cases.size() - positives;
        if (positives == 0 || negatives == 0) {
            return DEFAULT;
        }
        double best = DEFAULT;
        double bestKappa = Double.NEGATIVE_INFINITY;
        for (int percent = 2; percent <= 98; percent++) {
            double cut = Ensemble.logit(percent / 100.0);
            long hits = 0;
            long falseAlarms = 0;
            for (Scored scored : cases) {
                long parts = Math.round(PARTS * Ensemble.sigmoid((Ensemble.logit(scored.probability()) - cut) / BLUR));
                hits += scored.truth() ? parts : 0;
                falseAlarms += scored.truth() ? 0 : parts;
            }
            double kappa = new BinaryConfusion(
                            hits, falseAlarms, PARTS * positives - hits, PARTS * negatives - falseAlarms)
                    .kappa()
                    .orElseThrow();
            // Labels that lie far apart make a wide range of thresholds equally good, and its edge is the worst guess.
            boolean nearerTheMiddle = Math.abs(percent / 100.0 - DEFAULT) < Math.abs(best - DEFAULT);
            if (kappa > bestKappa || (kappa == bestKappa && nearerTheMiddle)) {
                bestKappa = kappa;
                best = percent / 100.0;
            }
        }
        return best;
    }
}
