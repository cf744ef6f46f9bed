package org.octgrader.eval.study;

import java.util.List;
import java.util.stream.Collectors;
import org.octgrader.labels.LabelRow;

/**
 * Something that a study left out or had to assume.
 *
 * @param source the table, as the caller named it
 * @param problem what happened, as a clause
 * @param rows every row that it concerns; empty where it concerns the whole table
 */
public record StudyWarning(String source, String problem, List<LabelRow> rows) {
    private static final int ROWS_SHOWN = 5;

    /** Copies the list. */
    public StudyWarning {
        rows = List.copyOf(rows);
    }

    /** Returns the problem and the number of rows, without the file names, which may identify a patient. */
    public String summary() {
        return problem + (rows.isEmpty() ? "" : " (" + rows.size() + (rows.size() == 1 ? " row)" : " rows)"));
    }

    @Override
    public String toString() {
        String shown = rows.stream()
                .limit(ROWS_SHOWN)
                .map(row -> "row " + row.line() + " " + row.key().image())
                .collect(Collectors.joining(", ", ": ", rows.size() > ROWS_SHOWN ? ", ..." : ""));
        return (source + ": " + summary() + (rows.isEmpty() ? "" : shown)).replaceAll("\\p{Cntrl}+", " ");
    }
}
