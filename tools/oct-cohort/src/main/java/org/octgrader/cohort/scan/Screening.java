package org.octgrader.cohort.scan;

import java.util.Map;
import java.util.OptionalDouble;
import org.octgrader.result.Grading;
import org.octgrader.staging.ScreeningPolicy;
import org.octgrader.staging.Stage;
import org.octgrader.staging.StageFinding;
import org.octgrader.staging.Staging;

/**
 * Which results count, and which late calls stand. It changes no grade. Immutable.
 *
 * @param policy the margins that late calls need
 * @param leastQuality the median quality index that a volume needs, if any
 */
public record Screening(ScreeningPolicy policy, OptionalDouble leastQuality) {
    /** The published policy, and no filter. */
    public static final Screening DEFAULT = new Screening(ScreeningPolicy.PUBLISHED, OptionalDouble.empty());

    /** Checks the threshold. */
    public Screening {
        if (!(leastQuality.orElse(0) >= 0)) {
            throw new IllegalArgumentException("The least quality index is 0 or more, not " + leastQuality.orElse(0));
        }
    }

    /** Returns the policy that asks one margin of both late findings. */
    public static ScreeningPolicy policyOf(double leastMargin) {
        if (!(leastMargin >= 0 && leastMargin <= 1)) {
            throw new IllegalArgumentException("The least margin is from 0 to 1, not " + leastMargin);
        }
        return new ScreeningPolicy(Map.of(StageFinding.MNV, leastMargin, StageFinding.MA, leastMargin));
    }

    /** Returns whether a volume passes the quality filter. One without an index passes none. */
    public boolean keeps(Grading grading) {
        return leastQuality.isEmpty() || grading.biomarkers().qualityIndex().orElse(-1) >= leastQuality.getAsDouble();
    }

    /** Returns the stage, or indeterminate where it rests on a late call that does not stand. */
    public Stage stage(Staging staging) {
        StageFinding decider = staging.stage() == Stage.GEOGRAPHIC_ATROPHY ? StageFinding.MA : StageFinding.MNV;
        return staging.stage() != Stage.UNGRADABLE
                        && policy.screen(staging, decider) == ScreeningPolicy.Outcome.INDETERMINATE
                ? Stage.INDETERMINATE
                : staging.stage();
    }
}
