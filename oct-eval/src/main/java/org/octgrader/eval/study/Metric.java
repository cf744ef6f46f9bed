package org.octgrader.eval.study;

import java.util.OptionalDouble;
import org.octgrader.eval.metrics.Areas;
import org.octgrader.eval.metrics.BinaryConfusion;

/** What a study reports of a model for each label. */
public enum Metric {
    /** Cohen's kappa. */
    KAPPA("Kappa"),
    /** The share of positives that were found. */
    SENSITIVITY("Sensitivity"),
    /** The share of negatives that were called negative. */
    SPECIFICITY("Specificity"),
    /** The area under the ROC curve. */
    AUC("AUC"),
    /** The positive predictive value. */
    PPV("PPV"),
    /** The negative predictive value. */
    NPV("NPV"),
    /** The share of calls that were right. */
    ACCURACY("Accuracy"),
    /** The mean of sensitivity and specificity. */
    BALANCED_ACCURACY("Balanced accuracy"),
    /** The harmonic mean of sensitivity and PPV. */
    F1("F1"),
    /** Matthews' correlation coefficient. */
    MCC("MCC"),
    /** The step-wise area under the precision-recall curve. */
    AVERAGE_PRECISION("Average precision");

    private final String title;

    Metric(String title) {
        this.title = title;
    }

    /** Returns the name as a column heading. */
    public String title() {
        return title;
    }

    OptionalDouble of(BinaryConfusion confusion, Areas areas) {
        return switch (this) {
            case KAPPA -> confusion.kappa();
            case SENSITIVITY -> confusion.sensitivity();
            case SPECIFICITY -> confusion.specificity();
            case AUC -> areas.auc();
            case PPV -> confusion.ppv();
            case NPV -> confusion.npv();
            case ACCURACY -> confusion.accuracy();
            case BALANCED_ACCURACY -> confusion.balancedAccuracy();
            case F1 -> confusion.f1();
            case MCC -> confusion.mcc();
            case AVERAGE_PRECISION -> areas.averagePrecision();
        };
    }
}
