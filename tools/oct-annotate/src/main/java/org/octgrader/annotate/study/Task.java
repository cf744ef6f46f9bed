package org.octgrader.annotate.study;

import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * A B-scan or a whole volume as its grader sees it: with no file name, no patient and no one else's grade.
 *
 * @param turn its place in the order in which this grader was dealt their tasks
 * @param revision what a {@link Submission} for it must name
 * @param saved whether {@code answer} is a stored grade, which stands until another is saved
 * @param bScan the B-scan to grade, from 0; null for the whole volume
 * @param milliseconds the time that the grader has already spent on it
 * @param assisted whether a grade saved now would count as made with a model's help
 * @param suggested whether the page is to ask for the model's suggestion when it shows the task
 * @param marks for a whole volume, the grader's own grades of its B-scans
 */
public record Task(
        int item,
        int turn,
        int revision,
        boolean saved,
        Scan scan,
        @Nullable Integer bScan,
        Answer answer,
        long milliseconds,
        boolean assisted,
        boolean suggested,
        List<Mark> marks) {
    /** One of the grader's own grades. */
    public record Mark(int bScan, int turn, List<String> labels) {}
}
