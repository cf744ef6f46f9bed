package org.octgrader.cohort.report;

import java.io.IOException;
import java.util.List;
import org.apache.commons.csv.CSVPrinter;
import org.octgrader.io.tables.CsvCells;

/** Writes rows as CSV in which no text is a formula. The caller owns the destination. */
final class CsvTable<T> {
    private final CSVPrinter printer;
    private final List<Column<T>> columns;

    CsvTable(Appendable out, List<Column<T>> columns) throws IOException {
        this.columns = columns;
        printer = CsvCells.printer(out);
        printer.printRecord(columns.stream().map(Column::name).toList());
    }

    void add(T row) throws IOException {
        printer.printRecord(columns.stream()
                .map(column -> column.value().apply(row).map(CsvTable::cell).orElse(""))
                .toList());
    }

    private static String cell(Object value) {
        return value instanceof Double number ? CsvCells.number(number) : CsvCells.text(value.toString());
    }
}
