package org.octgrader.cohort.report;

import java.util.Optional;
import java.util.OptionalDouble;
import java.util.OptionalInt;
import java.util.function.Function;

/**
 * A column of a table, in CSV and Parquet alike. Immutable.
 *
 * @param name its heading
 * @param type String, Integer, Double, Boolean or LocalDate
 * @param value gives a row's cell, or nothing where it is unknown
 * @param <T> what a row is made from
 */
public record Column<T>(String name, Class<?> type, Function<T, Optional<?>> value) {
    /** Returns a column that always has a value. */
    public static <T, V> Column<T> required(String name, Class<V> type, Function<T, V> value) {
        return new Column<>(name, type, row -> Optional.of(value.apply(row)));
    }

    /** Returns a column that may be empty. */
    public static <T, V> Column<T> optional(String name, Class<V> type, Function<T, Optional<V>> value) {
        return new Column<>(name, type, value::apply);
    }

    /** Returns a column of numbers that may be empty. */
    public static <T> Column<T> decimal(String name, Function<T, OptionalDouble> value) {
        return new Column<>(
                name, Double.class, row -> value.apply(row).stream().boxed().findFirst());
    }

    /** Returns a column of whole numbers that may be empty. */
    public static <T> Column<T> whole(String name, Function<T, OptionalInt> value) {
        return new Column<>(
                name, Integer.class, row -> value.apply(row).stream().boxed().findFirst());
    }
}
