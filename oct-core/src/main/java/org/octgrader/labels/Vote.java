package org.octgrader.labels;

import java.util.Collection;
import java.util.OptionalDouble;

/**
 * The graders' vote on one label of one image, by the rule of Kurmann et al. (2019): present when at least half of
 * those who gave a definite grade say so. A tie is therefore present. Immutable.
 *
 * @param present the graders who gave 1
 * @param absent the graders who gave 0
 * @param possible the graders who gave anything between, such as 0.5; they abstain
 */
public record Vote(int present, int absent, int possible) {
    /** Counts the rows of one image, one for each grader. "Can't grade" and unknown count for nothing. */
    public static Vote of(Collection<LabelRow> rows, String label) {
        int present = 0;
        int absent = 0;
        int possible = 0;
        for (LabelRow row : rows) {
            double value = row.gradable() ? row.value(label).orElse(Double.NaN) : Double.NaN;
            present += value == 1 ? 1 : 0;
            absent += value == 0 ? 1 : 0;
            possible += value > 0 && value < 1 ? 1 : 0;
        }
        return new Vote(present, absent, possible);
    }

    /** Returns whether anyone gave a definite grade. */
    public boolean isDecided() {
        return present + absent > 0;
    }

    /** Returns whether the vote is decided, and for present. */
    public boolean isPresent() {
        return isDecided() && present >= absent;
    }

    /** Returns whether the definite grades are evenly split. */
    public boolean isTie() {
        return isDecided() && present == absent;
    }

    /** Returns the outcome as a table's value: 1 or 0, 0.5 where all said possible, nothing where none graded it. */
    public OptionalDouble majority() {
        if (isDecided()) {
            return OptionalDouble.of(isPresent() ? 1 : 0);
        }
        return possible > 0 ? OptionalDouble.of(0.5) : OptionalDouble.empty();
    }
}
