package org.octgrader.cohort.report;

import java.io.IOException;
import java.util.List;
import java.util.Map;
import org.octgrader.cohort.scan.CohortScan;
import org.octgrader.cohort.scan.Failure;

/** The results that a report is made of, which need not fit in memory. */
public interface CohortSource {
    /** Takes one row at a time. */
    interface Visitor<T> {
        /** Takes a row. */
        void visit(T row) throws IOException;
    }

    /** Hands over every scan, with those of one eye next to one another. */
    void forEachScan(Visitor<CohortScan> visitor) throws IOException;

    /** Hands over every failure. */
    void forEachFailure(Visitor<Failure> visitor) throws IOException;

    /** Returns JPEG pictures of B-scans by their index; any that cannot be had is left out. */
    Map<Integer, byte[]> pictures(String image, int series, List<Integer> bScans);
}
