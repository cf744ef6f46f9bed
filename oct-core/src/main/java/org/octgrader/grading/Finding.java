package org.octgrader.grading;

import com.fasterxml.jackson.annotation.JsonValue;
import java.util.List;
import java.util.Locale;
import java.util.Objects;
import java.util.Optional;
import java.util.OptionalDouble;
import org.jspecify.annotations.Nullable;
import org.octgrader.host.JsonMappers;

/** One label on one B-scan: present, absent or not assessed, and where it lies. Immutable. */
public final class Finding {
    /** A finding that no model looked for. */
    public static final Finding NOT_ASSESSED = new Finding(Call.NOT_ASSESSED, Double.NaN);

    /** From this probability on, a present finding is confident. */
    public static final double CONFIDENT = 0.9;

    private final Call call;
    private final double probability;

    private final @Nullable List<Extent> extents;
    private final @Nullable ActivationMap map;

    private Finding(Call call, double probability) {
        this(call, probability, null, null);
    }

    private Finding(Call call, double probability, @Nullable List<Extent> extents, @Nullable ActivationMap map) {
        if (call != Call.PRESENT && (extents != null || map != null)) {
            throw new IllegalArgumentException("Only a finding that is present has a place");
        }
        this.call = call;
        this.probability = probability;
        this.extents = extents;
        this.map = map;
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

    /** Returns this finding, which must be present, with the ranges of columns in which it lies. */
    public Finding withExtents(List<Extent> extents) {
        return new Finding(call, probability, List.copyOf(extents), map);
    }

    /** Returns this finding, which must be present, with its activation map. */
    public Finding withMap(ActivationMap map) {
        return new Finding(call, probability, extents, map);
    }

    /**
     * Returns where the lesion lies, from left to right. The list is empty where it is absent. There is no list where it is
     * not assessed, where the model does not say, or for HEALTHY when that is present.
     */
    public Optional<List<Extent>> extents() {
        return call == Call.ABSENT ? Optional.of(List.of()) : Optional.ofNullable(extents);
    }

    /** Returns the map of a lesion that is present, if the model gives maps. It is not stored, and not compared. */
    public Optional<ActivationMap> map() {
        return Optional.ofNullable(map);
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
                && Objects.equals(extents, finding.extents)
                && Double.compare(probability, finding.probability) == 0;
    }

    @Override
    public int hashCode() {
        return Objects.hash(call, probability, extents);
    }

    @JsonValue
    Object refuseJson() {
        return JsonMappers.refuse(this);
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
