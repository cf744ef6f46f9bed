package org.octgrader.staging;

import java.util.Map;
import org.octgrader.grading.Call;

/**
 * Screens for late findings where they are rare, so that a positive call with a low margin is more often wrong than
 * right. Such a call becomes indeterminate, never negative. Immutable.
 *
 * @param leastMargins for each finding, the margin of confidence that a positive call needs; 0 where there is no entry
 */
public record ScreeningPolicy(Map<StageFinding, Double> leastMargins) {
    /** The margin of 0.6 that Leingang et al. (2023) asked of both late findings. */
    public static final ScreeningPolicy PUBLISHED =
            new ScreeningPolicy(Map.of(StageFinding.MNV, 0.6, StageFinding.MA, 0.6));

    /** The result of screening for one finding. */
    public enum Outcome {
        /** Present, with a sufficient margin. */
        POSITIVE,
        /** Absent from a volume that could be staged, with sufficient {@link Coverage}. */
        NEGATIVE,
        /** Present with a low margin, absent from too little of the macula, or in a volume that settles nothing. */
        INDETERMINATE,
        /** Not assessed. */
        NOT_ASSESSED
    }

    /** Copies the map. */
    public ScreeningPolicy {
        leastMargins = Map.copyOf(leastMargins);
    }

    /** Screens a volume for one finding. */
    public Outcome screen(Staging staging, StageFinding finding) {
        VolumeFinding found = staging.findings().get(finding);
        if (found == null) {
            return Outcome.NOT_ASSESSED;
        }
        boolean covered = staging.coverage().map(Coverage::isSufficient).orElse(true);
        if (staging.stage() == Stage.INDETERMINATE || (finding.claimsAbsence(found.call()) && !covered)) {
            return Outcome.INDETERMINATE;
        }
        if (found.call() == Call.ABSENT) {
            return Outcome.NEGATIVE;
        }
        return found.runs().margin() >= leastMargins.getOrDefault(finding, 0.0)
                ? Outcome.POSITIVE
                : Outcome.INDETERMINATE;
    }
}
