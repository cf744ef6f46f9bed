package org.octgrader.labels;

import java.util.Map;
import java.util.Optional;
import java.util.OptionalDouble;
import java.util.OptionalInt;

/**
 * One row of a {@link LabelTable}. Immutable.
 *
 * @param line the row's line in its file, from 1, for messages
 * @param key the image that the row is about
 * @param patient the patient, where the table gives one; left out of {@link #toString()}
 * @param fold the cross-validation fold, where the table gives one
 * @param grader who graded the image, where the table says
 * @param values by label: 1 present, 0 absent, 0.5 possible, or a model's probability; unknown labels have no entry
 * @param notes the non-empty cells of every other column, by the column's name in lower case
 */
public record LabelRow(
        int line,
        ImageKey key,
        Optional<String> patient,
        OptionalInt fold,
        Optional<String> grader,
        Map<String, Double> values,
        Map<String, String> notes) {
    /** The note that is {@code false} where the grader or the model could not grade the image. */
    public static final String GRADABLE = "gradable";

    /** Copies the maps. */
    public LabelRow {
        values = Map.copyOf(values);
        notes = Map.copyOf(notes);
    }

    /** Returns the value of a label, or nothing where it is unknown. */
    public OptionalDouble value(String label) {
        Double value = values.get(label);
        return value == null ? OptionalDouble.empty() : OptionalDouble.of(value);
    }

    /** Returns false where the row says "can't grade". */
    public boolean gradable() {
        return !"false".equals(notes.get(GRADABLE));
    }

    @Override
    public String toString() {
        return "LabelRow[line " + line + ", " + key + ", " + values + "]";
    }
}
