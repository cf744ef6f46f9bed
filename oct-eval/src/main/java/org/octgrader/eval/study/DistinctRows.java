package org.octgrader.eval.study;

import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.Function;
import org.octgrader.errors.MalformedInputException;
import org.octgrader.labels.LabelRow;
import org.octgrader.labels.LabelTable;

/** Counts a repeated row once, and refuses repeats that differ, since either could be the one that was meant. */
final class DistinctRows {
    private DistinctRows() {}

    static <K> Map<K, LabelRow> byKey(LabelTable table, Function<LabelRow, K> key, String remedy, Warnings warnings) {
        if (table.rows().isEmpty()) {
            throw new MalformedInputException(table.source(), "has no rows", "Add a row for each image");
        }
        Map<K, LabelRow> distinct = new LinkedHashMap<>();
        List<LabelRow> repeats = new ArrayList<>();
        for (LabelRow row : table.rows()) {
            LabelRow first = distinct.putIfAbsent(key.apply(row), row);
            if (first == null) {
                continue;
            }
            if (!first.values().equals(row.values())
                    || !Objects.equals(
                            first.notes().get(Predictions.PRESENT), row.notes().get(Predictions.PRESENT))) {
                throw new MalformedInputException(
                        table.source(),
                        "rows " + first.line() + " and " + row.line() + " are duplicates of "
                                + row.key().image() + " with different values",
                        remedy);
            }
            repeats.add(row);
        }
        warnings.add(table, "duplicates of an earlier row, counted once", repeats);
        return distinct;
    }
}
