package org.octgrader.errors;

import org.jspecify.annotations.Nullable;

/** The input does not exist, or cannot be opened. */
public final class MissingInputException extends InputException {
    private static final long serialVersionUID = 1L;

    /** Names the input, the problem and the remedy, each without a full stop. */
    public MissingInputException(String source, String problem, String remedy) {
        this(source, problem, remedy, null);
    }

    /** Also keeps the failure behind it. */
    public MissingInputException(String source, String problem, String remedy, @Nullable Throwable cause) {
        super(source, problem, remedy, cause);
    }
}
