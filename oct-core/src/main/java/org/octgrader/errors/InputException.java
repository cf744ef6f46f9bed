package org.octgrader.errors;

import org.jspecify.annotations.Nullable;

/**
 * Input that cannot be used: a scan, a table or a model bundle. The message is one line, {@code source: problem.
 * Remedy.}, and never holds patient details read from a file.
 */
public abstract sealed class InputException extends RuntimeException
        permits MalformedInputException, MissingInputException, UnsupportedInputException {
    private static final long serialVersionUID = 1L;

    private final String source;
    private final String problem;
    private final String remedy;

    InputException(String source, String problem, String remedy, @Nullable Throwable cause) {
        super((source + ": " + problem + ". " + remedy + ".").replaceAll("\\p{Cntrl}+", " "), cause);
        this.source = source;
        this.problem = problem;
        this.remedy = remedy;
    }

    /** Returns the path or name of the input, as the caller gave it. */
    public String source() {
        return source;
    }

    /** Returns what is wrong, as a clause without a full stop. */
    public String problem() {
        return problem;
    }

    /** Returns what to do about it, as a sentence without a full stop. */
    public String remedy() {
        return remedy;
    }
}
