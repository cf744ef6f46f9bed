package org.octgrader.inference;

import java.time.Duration;

/**
 * How one call of a grader ended, for counters and timers. It holds nothing about the patient or the findings. Immutable.
 *
 * @param outcome how it ended
 * @param bScans the number of B-scans in its result; 0 unless it was graded
 * @param waiting the time from the call until a thread took it up, or until it was given up
 * @param working the time from then until its work had stopped, any reading included
 */
public record CallReport(Outcome outcome, int bScans, Duration waiting, Duration working) {
    /** How a call ended. */
    public enum Outcome {
        /** It has a result, which may be that the scan is ungradable. */
        GRADED,
        /** Reading or grading threw. */
        FAILED,
        /** Too much work was waiting. */
        REFUSED,
        /** It passed its deadline. */
        TIMED_OUT,
        /** The caller cancelled it, or was interrupted. */
        CANCELLED
    }
}
