package org.octgrader.errors;

import java.time.Duration;

/** A call did not end within its deadline, and its work was stopped. */
public final class DeadlineExceededException extends RuntimeException {
    private static final long serialVersionUID = 1L;

    /** Names the time that the call was given. */
    public DeadlineExceededException(Duration deadline) {
        super("Grading did not end within its deadline of " + deadline.toMillis() + " ms");
    }
}
