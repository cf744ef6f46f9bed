package org.octgrader.bundle;

import java.util.Map;
import org.octgrader.staging.StageFinding;

/**
 * How a stager did on the labelled volumes of one make, and the gate that this must pass for a stage to be confident there.
 * Each assessed finding must pass the {@link Evidence} gate. At least {@link Evidence#LEAST_PATIENTS} patients must get
 * a confident stage, and at most {@link #MOST_WRONG_PERCENT} in a hundred of those a wrong one. Immutable.
 *
 * @param findings the evidence for each finding that the stager assesses
 * @param confidentPatients the patients with a volume whose stage would be confident, and whose labels can judge it
 * @param wrongPatients those of them whose labels contradict a finding on which such a stage rests
 */
public record StagerCheck(Map<StageFinding, Evidence> findings, int confidentPatients, int wrongPatients) {
    /** The highest percentage of confidently staged patients who may be staged wrongly. */
    public static final int MOST_WRONG_PERCENT = 5;

    /** Checks the counts, and copies the map. */
    public StagerCheck {
        findings = Map.copyOf(findings);
        if (wrongPatients < 0 || wrongPatients > confidentPatients) {
            throw new IllegalArgumentException("the stager's wrong patients are not among its confident ones");
        }
    }

    /** Returns whether stages may be confident on this make. */
    public boolean passes() {
        return !findings.isEmpty()
                && findings.values().stream().allMatch(Evidence::passesGate)
                && confidentPatients >= Evidence.LEAST_PATIENTS
                && !isWrongTooOften();
    }

    /** Returns whether the stager was seen to do badly. With too few patients it neither passes nor fails. */
    public boolean fails() {
        return findings.values().stream().anyMatch(Evidence::fails) || isWrongTooOften();
    }

    /** Returns whether too many confident stages were wrong, even if the patients who are still lacking were all right. */
    public boolean isWrongTooOften() {
        return 100L * wrongPatients > (long) MOST_WRONG_PERCENT * Math.max(confidentPatients, Evidence.LEAST_PATIENTS);
    }
}
