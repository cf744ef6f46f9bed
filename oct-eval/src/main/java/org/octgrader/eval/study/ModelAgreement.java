package org.octgrader.eval.study;

import java.util.List;
import java.util.Map;
import java.util.OptionalDouble;
import org.octgrader.eval.metrics.Bootstrap;
import org.octgrader.eval.metrics.Comparison;
import org.octgrader.eval.metrics.Grades;
import org.octgrader.eval.metrics.MacroMean;
import org.octgrader.eval.metrics.Ranking;
import org.octgrader.eval.metrics.RocCurve;

/** A model among the graders, on one label. */
public final class ModelAgreement {
    private final LabelAgreement panel;
    private final Performance againstFull;
    private final Map<String, Agreement> leaveOut;
    private final Map<String, RocCurve> leaveOutCurves;
    private final Agreement asVoter;

    ModelAgreement(
            List<String> graders,
            LabelAgreement panel,
            Performance againstFull,
            Grades calls,
            double[] scores,
            Bootstrap bootstrap) {
        this.panel = panel;
        this.againstFull = againstFull;
        Map<String, Grades> votes = Keyed.map(graders, panel::majorityWithout);
        leaveOut = Agreement.measure(
                Keyed.map(graders, grader -> Comparison.of(Keyed.get(votes, grader), calls)), bootstrap);
        leaveOutCurves = Keyed.map(
                graders, grader -> Ranking.of(Keyed.get(votes, grader), scores).roc());
        Comparison voting = Comparison.of(panel.majorityWith(calls), calls);
        asVoter = new Agreement(
                voting.confusion(),
                bootstrap.estimate(sample -> voting.confusion(sample).kappa()));
    }

    /** Returns the model against the vote of all the graders. */
    public Performance againstFull() {
        return againstFull;
    }

    /** Returns the model against the vote without one grader. */
    public Agreement without(String grader) {
        return Keyed.get(leaveOut, grader);
    }

    /** Returns the model's curve against the vote without one grader. */
    public RocCurve rocWithout(String grader) {
        return Keyed.get(leaveOutCurves, grader);
    }

    /** Returns the model against a vote in which it takes part, which flatters it. */
    public Agreement asVoter() {
        return asVoter;
    }

    /** Returns the kappa against the full vote, or the mean kappa across the leave-out votes. */
    public OptionalDouble kappa(Majority majority) {
        return majority == Majority.FULL
                ? againstFull.confusion().kappa()
                : MacroMean.over(
                                leaveOut.keySet(),
                                grader -> without(grader).kappa().value())
                        .mean();
    }

    /** Returns whether the model's kappa and the median grader's are both defined, and the model's is the higher. */
    public boolean beatsMedianGrader(Majority majority) {
        return kappa(majority).orElse(Double.NaN) > panel.medianKappa(majority).orElse(Double.NaN);
    }

    @Override
    public String toString() {
        return againstFull + " against the full majority";
    }
}
