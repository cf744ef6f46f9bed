package org.octgrader.cohort.scan;

import java.util.Optional;
import org.octgrader.measurement.Figures;
import org.octgrader.result.GradedScan;
import org.octgrader.result.Grading;

/**
 * One graded series of a cohort. Immutable.
 *
 * @param result the result, under the name that the outputs show
 * @param placement whose eye it shows, and when
 * @param measured its figures, where the cohort is measured
 */
public record CohortScan(GradedScan result, Placement placement, Optional<ScanFigures> measured) {
    /** Makes a scan that was not measured. */
    public CohortScan(GradedScan result, Placement placement) {
        this(result, placement, Optional.empty());
    }

    /** Returns its numbers, where the cohort is measured. */
    public Optional<Figures> figures() {
        return measured.map(ScanFigures::figures);
    }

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
