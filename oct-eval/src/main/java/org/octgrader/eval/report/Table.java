package org.octgrader.eval.report;

import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/**
 * A table of a report, formatted for reading. It prints in aligned columns. Immutable.
 *
 * @param title what it shows
 * @param header the column headings
 * @param rows the cells, as many in each row as there are headings
 * @param notes sentences that belong below it
 */
public record Table(String title, List<String> header, List<List<String>> rows, List<String> notes) {
    /** Copies the lists. */
    public Table {
        header = List.copyOf(header);
        rows = rows.stream().map(List::copyOf).toList();
        notes = List.copyOf(notes);
    }

    @Override
    public String toString() {
        List<List<String>> lines =
                Stream.concat(Stream.of(header), rows.stream()).toList();
        int[] widths = IntStream.range(0, header.size())
                .map(column -> lines.stream()
                        .mapToInt(line -> line.get(column).length())
                        .max()
                        .orElse(0))
                .toArray();
        Stream<String> aligned = lines.stream()
                .map(line -> IntStream.range(0, widths.length)
                        .mapToObj(i ->
                                line.get(i) + " ".repeat(widths[i] - line.get(i).length()))
                        .collect(Collectors.joining("  "))
                        .stripTrailing());
        return Stream.of(Stream.of(title), aligned, notes.stream())
                .flatMap(part -> part)
                .map(line -> line.replaceAll("\\p{Cntrl}", " "))
                .collect(Collectors.joining("\n", "", "\n"));
    }
}
