package org.octgrader.cohort.state;

import java.util.Optional;
import java.util.OptionalInt;
import java.util.Set;
import org.octgrader.cohort.archive.ScanItem;
import org.octgrader.cohort.scan.Failure;
import org.octgrader.cohort.scan.FileResult;
import org.octgrader.cohort.scan.ScanGrader;
import org.octgrader.errors.InputException;

/** Grades what is left to grade of one file. It does not touch the database, and runs on any thread. Immutable. */
public final class Task {
    /**
     * What to store.
     *
     * @param file the file's pseudonym
     * @param version the state of the file that was graded; none where it could not be read at all
     * @param result the new results
     */
    public record Outcome(String file, Optional<Version> version, FileResult result) {}

    /** The two fingerprints of a file, and whether its earlier results are of other content. */
    public record Version(String stamp, String content, boolean changed) {}

    private final String file;
    private final ScanItem item;
    private final Optional<String> earlierContent;
    private final Set<Integer> earlierSeries;
    private final Fingerprints fingerprints;

    Task(
            String file,
            ScanItem item,
            Optional<String> earlierContent,
            Set<Integer> earlierSeries,
            Fingerprints fingerprints) {
        this.file = file;
        this.item = item;
        this.earlierContent = earlierContent;
        this.earlierSeries = earlierSeries;
        this.fingerprints = fingerprints;
    }

    /** Returns the file's pseudonym. */
    public String file() {
        return file;
    }

    /** Does the work. */
    public Outcome run(ScanGrader grader) {
        try {
            // The stamp comes first, so that a change at any later moment shows in the next run.
            String stamp = fingerprints.stamp(item);
            String content = fingerprints.content(item);
            boolean changed = !earlierSeries.isEmpty() && !earlierContent.equals(Optional.of(content));
            FileResult result = grader.grade(item, changed ? Set.of() : earlierSeries);
            if (!stamp.equals(fingerprints.stamp(item))) {
                return unread(new Failure(
                        file, OptionalInt.empty(), "changed while it was being read", "Run the same command again"));
            }
            return result.series() == 0
                    ? new Outcome(file, Optional.empty(), result)
                    : new Outcome(file, Optional.of(new Version(stamp, content, changed)), result);
        } catch (InputException e) {
            return unread(Failure.of(file, OptionalInt.empty(), item, e));
        }
    }

    private Outcome unread(Failure failure) {
        return new Outcome(file, Optional.empty(), FileResult.of(failure));
    }
}
