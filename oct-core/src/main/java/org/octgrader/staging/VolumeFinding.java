package org.octgrader.staging;

import com.fasterxml.jackson.annotation.JsonValue;
import java.util.List;
import java.util.Locale;
import org.octgrader.grading.Call;
import org.octgrader.host.JsonMappers;
import org.octgrader.notice.NoticeCode;

/**
 * One assessed finding of a volume, with its uncertainty. Immutable.
 *
 * @param runs the probability in each dropout run
 * @param threshold the mean probability from which the finding is present
 * @param marginThreshold the margin of confidence from which the call is decisive
 * @param doubts what speaks against the call apart from its own runs, such as too little {@link Coverage}
 */
public record VolumeFinding(DropoutRuns runs, double threshold, double marginThreshold, List<NoticeCode> doubts) {
    /** Copies the list. */
    public VolumeFinding {
        doubts = List.copyOf(doubts);
    }

    /** Makes a finding as the stager gives it, before {@link StageRules} has weighed it. */
    public VolumeFinding(DropoutRuns runs, double threshold, double marginThreshold) {
        this(runs, threshold, marginThreshold, List.of());
    }

    /** Returns present or absent. */
    public Call call() {
        return runs.mean() >= threshold ? Call.PRESENT : Call.ABSENT;
    }

    /** Returns whether the runs make different calls. */
    public boolean runsDisagree() {
        return runs.disagree(threshold);
    }

    /** Returns whether the margin reaches its threshold and every run makes the same call, whatever the doubts. */
    public boolean isDecisive() {
        return runs.margin() >= marginThreshold && !runsDisagree();
    }

    /** Returns whether the call is decisive and nothing else speaks against it. */
    public boolean isConfident() {
        return isDecisive() && doubts.isEmpty();
    }

    @JsonValue
    Object refuseJson() {
        return JsonMappers.refuse(this);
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
