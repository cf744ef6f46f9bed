package org.octgrader.eval.report;

import java.util.ArrayList;
import java.util.Collection;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.OptionalDouble;
import java.util.function.Function;
import org.octgrader.eval.metrics.BinaryConfusion;
import org.octgrader.eval.metrics.Estimate;

/** Builds a {@link Table} column by column, with a row for each key. */
final class TableBuilder<K> {
    private final String title;
    private List<K> keys;
    private final List<String> header = new ArrayList<>();
    private final List<Function<K, ?>> columns = new ArrayList<>();
    private final List<String> notes = new ArrayList<>();

    TableBuilder(String title, Collection<K> keys) {
        this.title = title;
        this.keys = List.copyOf(keys);
    }

    static String text(Object value) {
        return (value instanceof OptionalDouble number ? Estimate.of(number) : value).toString();
    }

    /** Returns keys with the highest score first, and those that have none last. Equals keep their order. */
    static <K> List<K> ranked(Collection<K> keys, Function<K, OptionalDouble> score) {
        Map<K, Double> scores = new HashMap<>();
        keys.forEach(key -> scores.put(key, score.apply(key).orElse(Double.NEGATIVE_INFINITY)));
        return keys.stream()
                .sorted(Comparator.<K, Double>comparing(key -> scores.getOrDefault(key, 0.0))
                        .reversed())
                .toList();
    }

    /** Orders the rows by a figure, the highest first, and says so below the table. */
    TableBuilder<K> rankedBy(String figure, Function<K, OptionalDouble> score) {
        keys = ranked(keys, score);
        return note("Ranked by " + figure + ", highest first.");
    }

    /** Adds a column of labels, spelt out. */
    TableBuilder<K> labels(String heading, Function<K, ?> label) {
        return column(heading, label.andThen(Names::inWords));
    }

    TableBuilder<K> column(String heading, Function<K, ?> cell) {
        header.add(heading);
        columns.add(cell);
        return this;
    }

    TableBuilder<K> counts(Function<K, BinaryConfusion> confusion) {
        return column("TP", confusion.andThen(BinaryConfusion::truePositives))
                .column("FP", confusion.andThen(BinaryConfusion::falsePositives))
                .column("FN", confusion.andThen(BinaryConfusion::falseNegatives))
                .column("TN", confusion.andThen(BinaryConfusion::trueNegatives));
    }

    TableBuilder<K> note(String sentence) {
        notes.add(sentence);
        return this;
    }

    Table build() {
        List<List<String>> rows = keys.stream()
                .map(key -> columns.stream().map(cell -> text(cell.apply(key))).toList())
                .toList();
        return new Table(title, header, rows, notes);
    }
}
