package org.octgrader.timeline;

import java.time.LocalDate;
import java.util.Arrays;
import java.util.List;
import java.util.Set;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import org.octgrader.grading.BScanGrade;
import org.octgrader.grading.Finding;
import org.octgrader.result.Grading;
import org.octgrader.staging.Stage;
import org.octgrader.staging.StageFinding;
import org.octgrader.staging.Staging;

/**
 * One staged scan of an eye. Immutable.
 *
 * @param scan any name by which the caller finds the scan again
 * @param date the day on which it was taken
 * @param staging its stage
 * @param unstaged the late findings that its B-scans show although it settles no stage, such as fluid on a line scan
 */
public record Visit(String scan, LocalDate date, Staging staging, Set<StageFinding> unstaged) {
    /** Copies the set. */
    public Visit {
        unstaged = Set.copyOf(unstaged);
    }

    /** Makes a visit of which only the stage is known. */
    public Visit(String scan, LocalDate date, Staging staging) {
        this(scan, date, staging, Set.of());
    }

    /** Returns the visit of a whole result, so that what its B-scans show counts even where it has no stage. */
    public static Visit of(String scan, LocalDate date, Grading grading) {
        return new Visit(scan, date, grading.staging(), unstagedIn(grading));
    }

    /** Returns the late findings that the B-scans of an indeterminate result show; none for any other result. */
    public static Set<StageFinding> unstagedIn(Grading grading) {
        List<BScanGrade> grades = grading.biomarkers().bScans();
        // Among many B-scans, one weak call is often wrong.
        Predicate<Finding> shown = grades.size() == 1 ? Finding::isPresent : Finding::isConfidentlyPresent;
        return Arrays.stream(StageFinding.values())
                .filter(finding -> finding.isLate() && grading.staging().stage() == Stage.INDETERMINATE)
                .filter(finding -> grades.stream()
                        .flatMap(grade -> finding.biomarkers().stream().map(grade::finding))
                        .anyMatch(shown))
                .collect(Collectors.toUnmodifiableSet());
    }

    @Override
    public String toString() {
        return scan + ": " + staging.summary();
    }
}
