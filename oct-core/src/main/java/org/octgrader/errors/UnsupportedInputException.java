package org.octgrader.errors;

import org.jspecify.annotations.Nullable;

/** The input may be sound, but is of a kind, version or size that cannot be used as asked. */
public final class UnsupportedInputException extends InputException {
    private static final long serialVersionUID = 1L;

    /** Names the input, the problem and the remedy, each without a full stop. */
    public UnsupportedInputException(String source, String problem, String remedy) {
        this(source, problem, remedy, null);
    }

    /** Also keeps the failure behind it. */
    public UnsupportedInputException(String source, String problem, String remedy, @Nullable Throwable cause) {
        super(source, problem, remedy, cause);
    }
}
