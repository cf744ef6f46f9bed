package org.octgrader.train.evidence;

import java.util.List;
import java.util.OptionalDouble;
import java.util.function.Predicate;
import org.octgrader.bundle.Evidence;
import org.octgrader.eval.metrics.BinaryConfusion;
import org.octgrader.eval.metrics.Bootstrap;
import org.octgrader.eval.metrics.Estimate;
import org.octgrader.eval.metrics.RocCurve;

/** How one output did on some cases, with 95% intervals from a bootstrap over patients. */
public record Figures(
        int cases,
        int positives,
        int positivePatients,
        int negativePatients,
        Estimate kappa,
        Estimate auc,
        Estimate sensitivity,
        Estimate specificity) {
    public static final int BOOTSTRAP_SAMPLES = 2000;

    public static Figures of(List<Scored> cases, Thresholds thresholds) {
        if (cases.isEmpty()) {
            Estimate undefined = Estimate.of(OptionalDouble.empty());
            return new Figures(0, 0, 0, 0, undefined, undefined, undefined, undefined);
        }
        boolean[] truth = flags(cases, Scored::truth);
        boolean[] calls = flags(cases, scored -> thresholds.calls(scored.fold(), scored.probability()));
        Bootstrap bootstrap =
                Bootstrap.overPatients(cases.stream().map(Scored::patient).toList(), BOOTSTRAP_SAMPLES, 0);
        List<Integer> positives =
                cases.stream().filter(Scored::truth).map(Scored::patient).toList();
        return new Figures(
                cases.size(),
                positives.size(),
                (int) positives.stream().distinct().count(),
                (int) cases.stream()
                        .filter(scored -> !scored.truth())
                        .map(Scored::patient)
                        .distinct()
                        .count(),
                bootstrap.estimate(truth, calls, BinaryConfusion::kappa),
                bootstrap.estimate(
                        truth, cases.stream().mapToDouble(Scored::probability).toArray(), RocCurve::auc),
                bootstrap.estimate(truth, calls, BinaryConfusion::sensitivity),
                bootstrap.estimate(truth, calls, BinaryConfusion::specificity));
    }

    public static <T> boolean[] flags(List<T> items, Predicate<T> test) {
        boolean[] flags = new boolean[items.size()];
        for (int i = 0; i < flags.length; i++) {
            flags[i] = test.test(items.get(i));
        }
        return flags;
    }

    /**
     * Returns the figures by which a lesion is gated. Healthy scans make every lesion look easy, so those are the figures
     * among diseased scans. Where nearly every diseased patient has the lesion, a kappa among them measures nothing, and
     * the figures on all scans stand in.
     */
    public static Figures forGate(Figures all, Figures diseased) {
        return diseased.hasEnoughNegatives() ? diseased : all;
    }

    public boolean hasEnoughNegatives() {
        return negativePatients >= Evidence.FEWEST_TO_JUDGE;
    }

    /** Against labels that are all the same, a kappa is 0 however good the calls are, so it counts as undefined. */
    public Evidence evidence() {
        boolean defined = kappa.value().isPresent() && positivePatients > 0 && negativePatients > 0;
        return new Evidence(positivePatients, defined ? kappa.value().getAsDouble() : null);
    }
}
