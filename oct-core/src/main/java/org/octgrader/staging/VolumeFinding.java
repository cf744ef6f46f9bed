package org.octgrader.staging;

import java.util.Locale;
import org.octgrader.grading.Call;

/**
 * One assessed finding of a volume, with its uncertainty. Immutable.
 *
 * @param runs the probability in each dropout run
 * @param threshold the mean probability from which the finding is present
 * @param marginThreshold the margin of confidence from which the call is confident
 */
public record VolumeFinding(DropoutRuns runs, double threshold, double marginThreshold) {
    /** Returns present or absent. */
    public Call call() {
        return runs.mean() >= threshold ? Call.PRESENT : Call.ABSENT;
    }

    /** Returns whether the runs make different calls. */
    public boolean runsDisagree() {
        return runs.disagree(threshold);
    }

    /** Returns whether the margin reaches its threshold and every run makes the same call. */
    public boolean isConfident() {
        return runs.margin() >= marginThreshold && !runsDisagree();
    }

    @Override
    public String toString() {
        return String.format(
                Locale.ROOT,
                "%s (%.2f, margin %.2f%s)",
                call() == Call.PRESENT ? "present" : "absent",
                runs.mean(),
                runs.margin(),
                isConfident() ? "" : ", not confident");
    }
}
