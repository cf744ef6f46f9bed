package org.octgrader.bundle;

import java.util.Locale;
import java.util.Optional;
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

    /** The fewest patients with a label, and the fewest without it, on whom an output can be seen to fail. */
    public static final int FEWEST_TO_JUDGE = 10;

    /** The lowest kappa that passes the evidence gate. */
    public static final double LEAST_KAPPA = 0.4;

    /** Returns whether this is enough evidence for the output to be assessed. */
    public boolean passesGate() {
        return shortfall().isEmpty();
    }

    /** Returns whether the output was seen to agree badly, as opposed to lacking evidence. */
    public boolean fails() {
        return positivePatients >= FEWEST_TO_JUDGE && kappa != null && kappa < LEAST_KAPPA;
    }

    /** Returns why the gate is not passed, in words, or nothing where it is. */
    public Optional<String> shortfall() {
        if (positivePatients < LEAST_PATIENTS && !fails()) {
            return Optional.of("it was checked on " + positivePatients + " patients who have it, and " + LEAST_PATIENTS
                    + " are needed");
        }
        if (kappa == null) {
            return Optional.of("its agreement with the labels could not be measured");
        }
        return kappa >= LEAST_KAPPA
                ? Optional.empty()
                : Optional.of(String.format(
                        Locale.ROOT,
                        "it agreed with the labels at a kappa of %.2f, and %.2f is needed",
                        kappa,
                        LEAST_KAPPA));
    }
}
