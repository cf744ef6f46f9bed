package org.octgrader.io.tables;

import java.io.IOException;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.OptionalInt;
import java.util.function.Function;
import org.apache.commons.csv.CSVPrinter;
import org.octgrader.labels.LabelRow;
import org.octgrader.labels.LabelTable;

/** Writes a {@link LabelTable} as CSV. */
public final class LabelTableWriter {
    private LabelTableWriter() {}

    /** Writes the header and the rows, leaving out the optional columns that no row fills. */
    public static void write(LabelTable table, Appendable out) throws IOException {
        Map<String, Function<LabelRow, String>> columns = new LinkedHashMap<>();
        columns.put("image", row -> CsvCells.text(row.key().image()));
        columns.put("series", row -> index(row.key().series()));
        columns.put("bscan", row -> index(row.key().bScan()));
        columns.put("patient", row -> CsvCells.text(row.patient().orElse("")));
        columns.put("fold", row -> index(row.fold()));
        columns.put("grader", row -> CsvCells.text(row.grader().orElse("")));
        columns.entrySet()
                .removeIf(column -> !column.getKey().equals("image")
                        && table.rows().stream().map(column.getValue()).allMatch(String::isEmpty));
        for (String label : table.labels()) {
            columns.put(
                    label,
                    row -> row.value(label).isEmpty()
                            ? ""
                            : CsvCells.number(row.value(label).getAsDouble()));
        }
        for (String note : table.noteColumns()) {
            columns.putIfAbsent(note, row -> CsvCells.text(row.notes().getOrDefault(note, "")));
        }

        CSVPrinter printer = CsvCells.printer(out);
        printer.printRecord(columns.keySet().stream().map(CsvCells::text));
        for (LabelRow row : table.rows()) {
            printer.printRecord(columns.values().stream().map(cell -> cell.apply(row)));
        }
        printer.flush();
    }

    private static String index(OptionalInt index) {
        return index.isEmpty() ? "" : Integer.toString(index.getAsInt());
    }
}
