package org.octgrader.cohort.privacy;

/**
 * A row of the look-up table. Immutable.
 *
 * @param pseudonym what the outputs show
 * @param value the patient id or the path that it stands for
 */
public record Alias(String pseudonym, String value) {
    @Override
    public String toString() {
        return pseudonym;
    }
}
