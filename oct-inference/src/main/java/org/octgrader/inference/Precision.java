package org.octgrader.inference;

import java.util.Locale;

/** Which of a bundle's graphs run. */
public enum Precision {
    /** int8 on the processor, where the bundle has it and it passes the self-test; otherwise float. */
    AUTO,
    /** The quantised graphs. Building a grader fails if they are missing or fail the self-test. */
    INT8,
    /** The float32 graphs. */
    FLOAT;

    String key() {
        return name().toLowerCase(Locale.ROOT);
    }
}
