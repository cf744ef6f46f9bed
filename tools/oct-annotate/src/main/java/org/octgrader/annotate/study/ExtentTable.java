package org.octgrader.annotate.study;

import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import org.apache.commons.csv.CSVPrinter;
import org.octgrader.io.tables.CsvCells;

/** Writes where the lesions of the training table lie, as {@code oct train biomarkers --extents} reads it. */
final class ExtentTable {
    /** Columns with their value: 1 where most of those who placed the lesion marked them, 0.5 where some did. */
    record Range(double from, double to, double value) {}

    private ExtentTable() {}

    /** Returns the number of rows. */
    static int write(List<GradedItem> items, Appendable out) throws IOException {
        CSVPrinter printer = CsvCells.printer(out);
        printer.printRecord("image", "series", "bscan", "biomarker", "from", "to", "value");
        int rows = 0;
        for (GradedItem item : items) {
            Verdict verdict = item.verdict();
            for (String label : item.protocol().columns()) {
                for (Range range : verdict.isPresent(label) ? vote(placings(item, label)) : List.<Range>of()) {
                    printer.printRecord(
                            item.key().image(),
                            item.key().series().orElseThrow(),
                            item.key().bScan().orElseThrow(),
                            label,
                            CsvCells.number(range.from()),
                            CsvCells.number(range.to()),
                            CsvCells.number(range.value()));
                    rows++;
                }
            }
        }
        return rows;
    }

    /** Returns the adjudicator's ranges where there are any, and otherwise those of each grader who gave some. */
    private static List<List<LesionRange>> placings(GradedItem item, String label) {
        List<LesionRange> decided =
                item.finalAnswer().map(answer -> answer.extentsOf(label)).orElse(List.of());
        return decided.isEmpty()
                ? item.grades().stream()
                        .map(grade -> grade.answer().extentsOf(label))
                        .filter(ranges -> !ranges.isEmpty())
                        .toList()
                : List.of(decided);
    }

    /** Takes each person's ranges, which do not overlap one another. */
    static List<Range> vote(List<List<LesionRange>> placings) {
        // At each edge, how many more people's ranges begin than end.
        Map<Double, Integer> changes = new TreeMap<>();
        placings.stream().flatMap(List::stream).forEach(extent -> {
            changes.merge(extent.from(), 1, Integer::sum);
            changes.merge(extent.to(), -1, Integer::sum);
        });
        List<Range> ranges = new ArrayList<>();
        int people = 0;
        double from = 0;
        double value = 0;
        for (Map.Entry<Double, Integer> edge : changes.entrySet()) {
            people += edge.getValue();
            double next = people == 0 ? 0 : 2 * people > placings.size() ? 1 : 0.5;
            if (next != value) {
                if (value > 0) {
                    ranges.add(new Range(from, edge.getKey(), value));
                }
                from = edge.getKey();
                value = next;
            }
        }
        return ranges;
    }
}
