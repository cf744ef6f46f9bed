package org.octgrader.annotate.storage;

/** A request that cannot be met. The message is shown to whoever asked. */
public final class Refusal extends RuntimeException {
    private static final long serialVersionUID = 1;

    /** Why not, which decides what the page does next. */
    public enum Kind {
        INVALID,
        NOT_ALLOWED,
        MISSING,
        /** Someone has changed the thing since the page read it. */
        OUT_OF_DATE,
        /** The scan has left the folder or the study. */
        WITHDRAWN,
        TOO_LARGE
    }

    private final Kind kind;

    public Refusal(Kind kind, String message) {
        super(message);
        this.kind = kind;
    }

    public static Refusal invalid(String message) {
        return new Refusal(Kind.INVALID, message);
    }

    public Kind kind() {
        return kind;
    }
}
