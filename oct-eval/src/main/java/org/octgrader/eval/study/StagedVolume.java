package org.octgrader.eval.study;

import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;
import org.octgrader.grading.Call;
import org.octgrader.staging.StageFinding;
import org.octgrader.staging.Staging;

/**
 * One volume of a {@link StagingStudy}.
 *
 * @param patient whose volume it is, for intervals and splits; left out of {@link #toString()}
 * @param predictions the model's findings; one that is not assessed has no entry
 * @param truth the reference findings; one that was not graded has no entry
 * @param lateBScans whether a B-scan model calls each B-scan late, in spatial order; empty without such a model
 * @param centralBScanIsLate the reference grade of the central B-scan alone, where there is one
 */
public record StagedVolume(
        String patient,
        Map<StageFinding, Prediction> predictions,
        Map<StageFinding, Boolean> truth,
        List<Boolean> lateBScans,
        Optional<Boolean> centralBScanIsLate) {
    /**
     * A model's answer for one finding.
     *
     * @param probability the mean over the dropout runs
     * @param present the call
     * @param margin the margin of confidence, from 0 to 1
     * @param confident whether the model stands by the call
     */
    public record Prediction(double probability, boolean present, double margin, boolean confident) {
        /** Refuses a number outside 0 to 1. */
        public Prediction {
            if (!(probability >= 0 && probability <= 1 && margin >= 0 && margin <= 1)) {
                throw new IllegalArgumentException("Not a probability and a margin: " + probability + ", " + margin);
            }
        }

        /** Calls the finding present from a probability of 0.5, and confident from {@code leastMargin}. */
        public static Prediction of(double probability, double margin, double leastMargin) {
            return new Prediction(probability, probability >= 0.5, margin, margin >= leastMargin);
        }
    }

    /** Copies the collections. */
    public StagedVolume {
        predictions = Map.copyOf(predictions);
        truth = Map.copyOf(truth);
        lateBScans = List.copyOf(lateBScans);
    }

    /** Takes the predictions from a grader's result. */
    public static StagedVolume of(
            String patient, Staging staging, Map<StageFinding, Boolean> truth, List<Boolean> lateBScans) {
        Map<StageFinding, Prediction> predictions = new HashMap<>();
        staging.findings()
                .forEach((finding, found) -> predictions.put(
                        finding,
                        new Prediction(
                                found.runs().mean(),
                                found.call() == Call.PRESENT,
                                found.runs().margin(),
                                found.isDecisive())));
        return new StagedVolume(patient, predictions, truth, lateBScans, Optional.empty());
    }

    Optional<Prediction> prediction(StageFinding finding) {
        return Optional.ofNullable(predictions.get(finding));
    }

    Optional<Boolean> graded(StageFinding finding) {
        return Optional.ofNullable(truth.get(finding));
    }

    /** One late finding settles it; ruling it out takes both. */
    Optional<Boolean> gradedLate() {
        List<Boolean> grades =
                lateFindings().flatMap(finding -> graded(finding).stream()).toList();
        return grades.contains(true) || grades.size() == lateFindings().count()
                ? Optional.of(grades.contains(true))
                : Optional.empty();
    }

    Optional<Boolean> calledLate() {
        return latePredictions().map(Prediction::present).reduce(Boolean::logicalOr);
    }

    long confidentLateFindings() {
        return latePredictions().filter(Prediction::confident).count();
    }

    private Stream<Prediction> latePredictions() {
        return lateFindings().flatMap(finding -> prediction(finding).stream());
    }

    private static Stream<StageFinding> lateFindings() {
        return Stream.of(StageFinding.values()).filter(StageFinding::isLate);
    }

    @Override
    public String toString() {
        return "StagedVolume[" + predictions + ", truth " + truth + "]";
    }
}
