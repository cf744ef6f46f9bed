package org.octgrader.annotate.study;

import org.jspecify.annotations.Nullable;

/**
 * One thing that a grader can mark.
 *
 * @param key the key that switches it
 * @param alone whether it rules out every other label; the others are lesions
 * @param implies the label that is present whenever this one is
 * @param example the name of the drawing that goes with the definition; a group's own label has none
 */
public record ProtocolLabel(
        String code,
        String key,
        String name,
        String definition,
        boolean alone,
        @Nullable String implies,
        @Nullable String example) {
    /** The code of "can't grade", which is no column of the tables. */
    static final String UNGRADABLE = "UNGRADABLE";
}
