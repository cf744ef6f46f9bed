package org.octgrader.labels;

import java.util.List;
import org.octgrader.errors.MalformedInputException;
import org.octgrader.grading.Label;

/**
 * Labels or predictions for B-scans and volumes: the one shape that training, agreement, evaluation and annotation
 * share. Immutable.
 *
 * @param source the path or name of the table, for messages
 * @param labels the names of the label columns, in upper case
 * @param rows the rows, in the table's order
 * @param noteColumns the names of the other columns, in lower case, even those that every row leaves empty
 */
public record LabelTable(String source, List<String> labels, List<LabelRow> rows, List<String> noteColumns) {
    /** Copies the lists. */
    public LabelTable {
        labels = List.copyOf(labels);
        rows = List.copyOf(rows);
        noteColumns = List.copyOf(noteColumns);
    }

    /** Takes the note columns from the rows, in alphabetical order. */
    public LabelTable(String source, List<String> labels, List<LabelRow> rows) {
        this(
                source,
                labels,
                rows,
                rows.stream()
                        .flatMap(row -> row.notes().keySet().stream())
                        .distinct()
                        .sorted()
                        .toList());
    }

    /**
     * Returns this table, having checked that it has a column for each of these labels.
     *
     * @throws MalformedInputException if one has none
     */
    public LabelTable requiring(List<? extends Label> required) {
        for (Label label : required) {
            if (!labels.contains(label.name())) {
                throw new MalformedInputException(
                        source,
                        "has no column for the label " + label.name(),
                        "Spell the label as its column is spelt");
            }
        }
        return this;
    }

    @Override
    public String toString() {
        return "LabelTable[" + source + ", " + rows.size() + " rows of " + labels + "]";
    }
}
