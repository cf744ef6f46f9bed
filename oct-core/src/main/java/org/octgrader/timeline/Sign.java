package org.octgrader.timeline;

import org.octgrader.grading.Call;
import org.octgrader.staging.ScreeningPolicy;
import org.octgrader.staging.Stage;
import org.octgrader.staging.StageFinding;
import org.octgrader.staging.Staging;

/** What one scan says about one stage, from least to most. */
enum Sign {
    /** Nothing either way. */
    SILENT,
    /** The eye is free of it. */
    NEGATIVE,
    /** Too little ever to establish it: fluid of unknown cause, a call that fails the screening, or an unstaged scan. */
    DOUBTFUL,
    /** An unconfident positive, which needs a second one. */
    WEAK,
    /** A confident positive. */
    FIRM;

    static Sign of(Visit visit, Stage stage, ScreeningPolicy policy) {
        if (visit.unstaged().contains(findingOf(stage))) {
            return DOUBTFUL;
        }
        Staging scan = visit.staging();
        if (stage == Stage.EARLY_INTERMEDIATE) {
            return switch (scan.stage()) {
                case NORMAL -> NEGATIVE;
                case EARLY_INTERMEDIATE -> scan.confident() ? FIRM : WEAK;
                default -> SILENT;
            };
        }
        return switch (scan.stage()) {
            // An unclassified scan is no negative: a dry fibrovascular PED means that the eye has converted already.
            case UNCLASSIFIED, INDETERMINATE, UNGRADABLE -> SILENT;
            default -> late(scan, findingOf(stage), policy);
        };
    }

    static StageFinding findingOf(Stage stage) {
        return switch (stage) {
            case EARLY_INTERMEDIATE -> StageFinding.DRUSEN;
            case GEOGRAPHIC_ATROPHY -> StageFinding.MA;
            case NEOVASCULAR -> StageFinding.MNV;
            default -> throw new IllegalArgumentException(stage + " has no onset");
        };
    }

    /** Returns the sign that is left when another scan of the same day confidently denies this one. */
    Sign contradicted() {
        return this == FIRM ? WEAK : this == WEAK ? DOUBTFUL : this;
    }

    private static Sign late(Staging scan, StageFinding finding, ScreeningPolicy policy) {
        return switch (policy.screen(scan, finding)) {
            case NOT_ASSESSED -> SILENT;
            case NEGATIVE -> NEGATIVE;
            // Finding nothing in part of the macula is no sign of anything.
            case INDETERMINATE -> scan.call(finding) == Call.PRESENT ? DOUBTFUL : SILENT;
            case POSITIVE -> {
                if (scan.stage() == Stage.FLUID_CAUSE_UNKNOWN) {
                    yield DOUBTFUL;
                }
                yield scan.confident() && scan.finding(finding).orElseThrow().isConfident() ? FIRM : WEAK;
            }
        };
    }
}
