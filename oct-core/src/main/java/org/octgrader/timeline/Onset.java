package org.octgrader.timeline;

import java.util.Locale;
import java.util.Optional;
import org.octgrader.staging.Stage;
import org.octgrader.staging.StageFinding;

/**
 * The interval in which an eye entered a stage, or may have. Immutable.
 *
 * @param stage one of {@link Timeline#STAGES}
 * @param lastWithout the last scan that showed the eye free of it; none where it may have been there from the start
 * @param firstWith the first scan that showed it
 * @param certainty how far the scans bear it out
 */
public record Onset(Stage stage, Optional<Visit> lastWithout, Visit firstWith, Certainty certainty) {
    /** How far the scans bear an onset out. */
    public enum Certainty {
        /** Established, and the scans at both ends of the interval are confident. */
        CONFIDENT,
        /** Established, but a scan at an end of the interval is not confident. */
        LIKELY,
        /** Not established, and no later scan speaks against it. */
        SUSPECTED,
        /** Not established, and a later scan is free of it: a false call, or a retina that treatment dried. */
        NOT_SEEN_AGAIN
    }

    /** Returns whether the eye keeps this stage from here on. */
    public boolean isEstablished() {
        return certainty == Certainty.CONFIDENT || certainty == Certainty.LIKELY;
    }

    /** Returns the finding that marks the stage: drusen, atrophy or fluid. */
    public StageFinding finding() {
        return Sign.findingOf(stage);
    }

    @Override
    public String toString() {
        return stage.description()
                + lastWithout.map(visit -> " after " + visit.date() + " and").orElse(", onset unknown,")
                + " by " + firstWith.date()
                + " (" + certainty.name().toLowerCase(Locale.ROOT).replace('_', ' ') + ")";
    }
}
