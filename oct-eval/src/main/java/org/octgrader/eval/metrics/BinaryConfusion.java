package org.octgrader.eval.metrics;

import static org.octgrader.eval.metrics.Numbers.ratio;

import java.util.OptionalDouble;

/** The counts of yes-or-no calls against a reference, and the metrics that follow from them. */
public record BinaryConfusion(long truePositives, long falsePositives, long falseNegatives, long trueNegatives) {
    /** Refuses a negative count. */
    public BinaryConfusion {
        if ((truePositives | falsePositives | falseNegatives | trueNegatives) < 0) {
            throw new IllegalArgumentException("a count is negative");
        }
    }

    /** Counts the calls against the truth. */
    public static BinaryConfusion of(boolean[] truth, boolean[] calls) {
        return Comparison.of(Grades.of(truth), Grades.of(calls)).confusion();
    }

    /** Returns the number of cases. */
    public long total() {
        return positives() + negatives();
    }

    /** Returns the number of cases that the reference calls positive. */
    public long positives() {
        return truePositives + falseNegatives;
    }

    /** Returns the number of cases that the reference calls negative. */
    public long negatives() {
        return trueNegatives + falsePositives;
    }

    /** Returns the share of positives that were found. */
    public OptionalDouble sensitivity() {
        return ratio((double) truePositives, (double) positives());
    }

    /** Returns the share of negatives that were called negative. */
    public OptionalDouble specificity() {
        return ratio((double) trueNegatives, (double) negatives());
    }

    /** Returns the share of positive calls that were right. */
    public OptionalDouble ppv() {
        return ratio((double) truePositives, calledPositive());
    }

    /** Returns the share of negative calls that were right. */
    public OptionalDouble npv() {
        return ratio((double) trueNegatives, calledNegative());
    }

    /** Returns the share of calls that were right. */
    public OptionalDouble accuracy() {
        return ratio((double) (truePositives + trueNegatives), (double) total());
    }

    /** Returns the mean of sensitivity and specificity; undefined when either is. */
    public OptionalDouble balancedAccuracy() {
        return ratio(sensitivity().orElse(Double.NaN) + specificity().orElse(Double.NaN), 2);
    }

    /** Returns the harmonic mean of sensitivity and PPV; undefined when neither side has a positive. */
    public OptionalDouble f1() {
        return ratio(2.0 * truePositives, calledPositive() + positives());
    }

    /** Returns Matthews' correlation coefficient; undefined when either side has one class only. */
    public OptionalDouble mcc() {
        return ratio(determinant(), Math.sqrt(calledPositive() * calledNegative() * positives() * negatives()));
    }

    /** Returns Cohen's kappa; undefined when both sides give one and the same class throughout. */
    public OptionalDouble kappa() {
        return ratio(2 * determinant(), calledPositive() * negatives() + calledNegative() * positives());
    }

    private double determinant() {
        return (double) truePositives * trueNegatives - (double) falsePositives * falseNegatives;
    }

    private double calledPositive() {
        return (double) (truePositives + falsePositives);
    }

    private double calledNegative() {
        return (double) (trueNegatives + falseNegatives);
    }

    @Override
    public String toString() {
        return "TP " + truePositives + ", FP " + falsePositives + ", FN " + falseNegatives + ", TN " + trueNegatives
                + ", kappa " + Numbers.text(kappa());
    }
}
