package org.octgrader.grading;

import java.util.Locale;
import java.util.Objects;
import java.util.OptionalDouble;
import org.jspecify.annotations.Nullable;

/** One biomarker on one B-scan: present, absent or not assessed. Immutable. */
public final class Finding {
    /** A finding that no model looked for. */
    public static final Finding NOT_ASSESSED = new Finding(Call.NOT_ASSESSED, Double.NaN);

    /** From this probability on, a present finding is confident. */
    public static final double CONFIDENT = 0.9;

    private final Call call;
    private final double probability;

    private Finding(Call call, double probability) {
        this.call = call;
        this.probability = probability;
    }

    /** Returns a finding that is present when the probability is at least the threshold. */
    public static Finding of(double probability, double threshold) {
        return called(probability >= threshold, probability);
    }

    /** Returns a finding whose call was made elsewhere, as in a stored result. */
    public static Finding called(boolean present, double probability) {
        return new Finding(present ? Call.PRESENT : Call.ABSENT, checked(probability));
    }

    /** Returns a finding for an output that has too little evidence to be reported. */
    public static Finding withheld(double probability) {
        return new Finding(Call.NOT_ASSESSED, checked(probability));
    }

    /** Returns the call. */
    public Call call() {
        return call;
    }

    /** Returns whether the call is {@link Call#PRESENT}. False does not mean absent. */
    public boolean isPresent() {
        return call == Call.PRESENT;
    }

    /** Returns whether the finding is present with a probability of at least {@link #CONFIDENT}. */
    public boolean isConfidentlyPresent() {
        return isPresent() && probability >= CONFIDENT;
    }

    /** Returns the probability, or nothing where the finding is not assessed. */
    public OptionalDouble probability() {
        return call == Call.NOT_ASSESSED ? OptionalDouble.empty() : OptionalDouble.of(probability);
    }

    /** Returns what the model gave even where that is not assessed: for research on the model, not on the patient. */
    public OptionalDouble rawProbability() {
        return Double.isNaN(probability) ? OptionalDouble.empty() : OptionalDouble.of(probability);
    }

    @Override
    public boolean equals(@Nullable Object other) {
        return other instanceof Finding finding
                && call == finding.call
                && Double.compare(probability, finding.probability) == 0;
    }

    @Override
    public int hashCode() {
        return Objects.hash(call, probability);
    }

    @Override
    public String toString() {
        return call == Call.NOT_ASSESSED
                ? "not assessed"
                : String.format(Locale.ROOT, "%s (%.2f)", isPresent() ? "present" : "absent", probability);
    }

    private static double checked(double probability) {
        if (!(probability >= 0 && probability <= 1)) {
            throw new IllegalArgumentException("Not a probability: " + probability);
        }
        return probability;
    }
}
