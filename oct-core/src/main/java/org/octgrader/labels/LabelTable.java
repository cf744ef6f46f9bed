package org.octgrader.labels;

import java.util.List;

/**
 * Labels or predictions for B-scans and volumes: the one shape that training, agreement, evaluation and annotation
 * share. Immutable.
 *
 * @param source the path or name of the table, for messages
 * @param labels the names of the label columns, in upper case
 * @param rows the rows, in the table's order
 */
public record LabelTable(String source, List<String> labels, List<LabelRow> rows) {
    /** Copies the lists. */
    public LabelTable {
        labels = List.copyOf(labels);
        rows = List.copyOf(rows);
    }
}
