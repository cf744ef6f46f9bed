package org.octgrader.bundle;

import org.jspecify.annotations.Nullable;

/**
 * How one output did on patients that it was not trained on. Immutable.
 *
 * @param positivePatients how many distinct patients had a positive label
 * @param kappa Cohen's kappa among diseased scans, or among all for HEALTHY and NORMAL; null where it is undefined
 */
public record Evidence(int positivePatients, @Nullable Double kappa) {
    /** The fewest positive patients that pass the evidence gate. */
    public static final int LEAST_PATIENTS = 30;

    /** The lowest kappa that passes the evidence gate. */
    public static final double LEAST_KAPPA = 0.4;

    /** Returns whether this is enough evidence for the output to be assessed. */
    public boolean passesGate() {
        return positivePatients >= LEAST_PATIENTS && kappa != null && kappa >= LEAST_KAPPA;
    }
}
