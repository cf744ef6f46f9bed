package org.octgrader.cohort.scan;

import java.util.List;
import org.octgrader.cohort.privacy.Alias;

/**
 * What came of one file or folder. Immutable.
 *
 * @param series how many series it holds; 0 where it could not be opened
 * @param graded those that were graded this time, placed by what the file says
 * @param failures those that could not be
 * @param patients the ids behind the pseudonyms of those graded
 */
public record FileResult(int series, List<CohortScan> graded, List<Failure> failures, List<Alias> patients) {
    /** Returns the result of a file that could not be opened. */
    public static FileResult of(Failure failure) {
        return new FileResult(0, List.of(), List.of(failure), List.of());
    }
}
