package org.octgrader.errors;

import java.util.concurrent.RejectedExecutionException;

/** A call was refused because too much work is waiting. Nothing was started, so it is safe to try again later. */
public final class GraderBusyException extends RejectedExecutionException {
    private static final long serialVersionUID = 1L;

    /** Says which limit was reached. */
    public GraderBusyException(String message) {
        super(message);
    }
}
