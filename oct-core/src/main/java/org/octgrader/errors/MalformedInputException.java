package org.octgrader.errors;

import org.jspecify.annotations.Nullable;

/** The input is of a known kind, but is damaged or contradicts itself. */
public final class MalformedInputException extends InputException {
    private static final long serialVersionUID = 1L;

    /** Names the input, the problem and the remedy, each without a full stop. */
    public MalformedInputException(String source, String problem, String remedy) {
        this(source, problem, remedy, null);
    }

    /** Also keeps the failure behind it. */
    public MalformedInputException(String source, String problem, String remedy, @Nullable Throwable cause) {
        super(source, problem, remedy, cause);
    }
}
