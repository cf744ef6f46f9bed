package org.octgrader.cohort.report;

import java.io.IOException;
import java.util.List;
import java.util.Optional;
import java.util.function.Supplier;
import org.octgrader.cohort.scan.CohortScan;
import org.octgrader.cohort.scan.Failure;
import org.octgrader.grading.Label;
import org.octgrader.measurement.Figures;
import org.octgrader.scan.OctVolume;

/** The results that a report is made of, which need not fit in memory. */
public interface CohortSource {
    /** Takes one row at a time. */
    interface Visitor<T> {
        /** Takes a row. */
        void visit(T row) throws IOException;
    }

    /**
     * The file behind a result.
     *
     * @param version a name of letters and digits that changes whenever the file or its result does
     * @param volume reads it again; nothing where it has changed or cannot be read
     */
    record Original(String version, Supplier<Optional<OctVolume>> volume) {}

    /** Hands over every scan, with those of one eye next to one another. It may be called more than once. */
    void forEachScan(Visitor<CohortScan> visitor) throws IOException;

    /** Returns the labels that the results have. One model graded them all, so all have the same. */
    List<Label> labels();

    /** Returns the figures of any one scan, where the cohort is measured. All have the same names. */
    default Optional<Figures> anyFigures() {
        return Optional.empty();
    }

    /** Hands over every failure. */
    void forEachFailure(Visitor<Failure> visitor) throws IOException;

    /** Returns the way back to the pictures of one of the scans. */
    Original original(CohortScan scan);
}
