package org.octgrader.cohort.scan;

import java.util.OptionalInt;
import org.octgrader.cohort.archive.ScanItem;
import org.octgrader.errors.InputException;

/**
 * A file, or one of its series, that could not be graded. Its texts name no file. Immutable.
 *
 * @param image the name that the outputs show
 * @param series the series; none where the whole file failed
 * @param problem what is wrong
 * @param remedy what to do about it
 * @param manifestRow the first line of the manifest that names it, where there is a manifest
 */
public record Failure(String image, OptionalInt series, String problem, String remedy, OptionalInt manifestRow) {
    /** Makes a failure that is not yet traced to a manifest. */
    public Failure(String image, OptionalInt series, String problem, String remedy) {
        this(image, series, problem, remedy, OptionalInt.empty());
    }

    /** Describes what reading or grading an item threw. */
    public static Failure of(String image, OptionalInt series, ScanItem item, Throwable thrown) {
        if (thrown instanceof InputException e) {
            // The readers call a file of a folder by its position, after the path that they were given.
            String whole = item.path() + ", ";
            String which = e.source().startsWith(whole) ? e.source().substring(whole.length()) + " " : "";
            return new Failure(image, series, which + e.problem(), e.remedy());
        }
        if (thrown instanceof OutOfMemoryError) {
            return new Failure(image, series, "needs more memory than was free", "Raise the heap with -Xmx");
        }
        // Nobody has checked an unforeseen message for names.
        return new Failure(
                image,
                series,
                "failed unexpectedly with " + thrown.getClass().getName(),
                "Run oct grade on it to see the cause");
    }
}
