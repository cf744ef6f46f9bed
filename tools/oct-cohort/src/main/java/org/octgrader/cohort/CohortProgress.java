package org.octgrader.cohort;

import java.time.Duration;
import java.util.Locale;
import java.util.Optional;

/**
 * How far a run has come, in files; a folder of B-scans counts as one. Immutable.
 *
 * @param done how many are done, by this run or an earlier one
 * @param total how many there are
 * @param timeLeft the time that the rest will take at this run's pace, once it has one
 */
public record CohortProgress(long done, long total, Optional<Duration> timeLeft) {
    @Override
    public String toString() {
        return String.format(Locale.ROOT, "%,d of %,d files", done, total)
                + timeLeft.filter(left -> done < total)
                        .map(left -> ", about " + inWords(left) + " left")
                        .orElse("");
    }

    private static String inWords(Duration time) {
        if (time.toHours() > 0) {
            return time.toHours() + " h " + time.toMinutesPart() + " min";
        }
        return time.toMinutes() > 1 ? time.toMinutes() + " min" : Math.max(1, time.toSeconds()) + " s";
    }
}
