package org.octgrader.grading;

import java.util.Locale;

/**
 * Something that a model looks for in a B-scan: one of the {@link Biomarker}s, or a label of a group's own, such as
 * SHRM. Two labels of the same name are equal. Immutable.
 */
public sealed interface Label permits Biomarker, OwnLabel {
    /**
     * Returns the biomarker of this name, or else a label of one's own. Letter case is ignored.
     *
     * @throws IllegalArgumentException unless the name is a letter and up to 31 more letters, digits or underscores, or
     *     if tables use that name for something else
     */
    static Label of(String name) {
        String upperCase = name.strip().toUpperCase(Locale.ROOT);
        for (Biomarker biomarker : Biomarker.ALL) {
            if (biomarker.name().equals(upperCase)) {
                return biomarker;
            }
        }
        return new OwnLabel(upperCase);
    }

    /** Returns the name that tables and results use, in upper case. */
    String name();

    /** Returns the name in words. A label of one's own has only its name. */
    String description();
}
