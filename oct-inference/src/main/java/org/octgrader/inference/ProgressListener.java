package org.octgrader.inference;

/** Hears how far one call has come. It is called on the grader's threads, one at a time, and must not call the grader. */
@FunctionalInterface
public interface ProgressListener {
    /** Reports that {@code done} of a volume's {@code total} B-scans are graded. */
    void graded(int done, int total);
}
