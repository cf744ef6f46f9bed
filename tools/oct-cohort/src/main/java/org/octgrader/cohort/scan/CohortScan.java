package org.octgrader.cohort.scan;

import org.octgrader.result.GradedScan;
import org.octgrader.result.Grading;

/**
 * One graded series of a cohort. Immutable.
 *
 * @param result the result, under the name that the outputs show
 * @param placement whose eye it shows, and when
 */
public record CohortScan(GradedScan result, Placement placement) {
    /** Returns the name of its file. */
    public String image() {
        return result.image();
    }

    /** Returns the result. */
    public Grading grading() {
        return result.grading();
    }

    /** Returns whose eye it shows, and when. */
    public Subject subject() {
        return placement.subject();
    }
}
