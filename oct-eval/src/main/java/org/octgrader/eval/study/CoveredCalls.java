package org.octgrader.eval.study;

import java.util.OptionalDouble;
import org.octgrader.eval.metrics.BinaryConfusion;

/**
 * The calls of a rule that may decline some volumes. Declining the hard ones raises every metric, so read them
 * together with the coverage.
 *
 * @param confusion the calls that it made
 * @param graded the volumes that it could have been scored on
 */
public record CoveredCalls(BinaryConfusion confusion, long graded) {
    /** Returns the share of the graded volumes that got a call. */
    public OptionalDouble coverage() {
        return graded == 0 ? OptionalDouble.empty() : OptionalDouble.of((double) confusion.total() / graded);
    }

    @Override
    public String toString() {
        return confusion + " on " + confusion.total() + " of " + graded + " volumes";
    }
}
