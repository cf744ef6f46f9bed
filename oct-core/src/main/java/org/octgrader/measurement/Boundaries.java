package org.octgrader.measurement;

import java.util.Arrays;
import java.util.EnumMap;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalDouble;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/**
 * The three boundaries of one B-scan. A position is in rows from the top edge of the stored picture, so the middle of
 * the first row is 0.5. Immutable.
 */
public final class Boundaries {
    /** Who drew a boundary. */
    public enum Source {
        /** The file holds it. */
        FILE,
        /** It was found in the picture. */
        FOUND
    }

    @SuppressWarnings("ArrayRecordComponent") // Private, and never compared.
    private record Line(Source source, float[] rows) {}

    private final int width;
    private final Map<Layer, Line> lines;

    private Boundaries(int width, Map<Layer, Line> lines) {
        this.width = width;
        this.lines = lines;
    }

    /** Returns the boundaries of a B-scan of this many columns in which nothing was measured. */
    public static Boundaries none(int width) {
        return new Boundaries(width, Map.of());
    }

    /** Returns a copy with one boundary set from a row for each column; NaN is not measured. The array is copied. */
    public Boundaries with(Layer layer, Source source, float[] rows) {
        if (rows.length != width) {
            throw new IllegalArgumentException(rows.length + " rows cannot be a boundary of " + width + " columns");
        }
        Map<Layer, Line> changed = new EnumMap<>(Layer.class);
        changed.putAll(lines);
        changed.put(layer, new Line(source, rows.clone()));
        return new Boundaries(width, changed);
    }

    /** Returns the number of columns. */
    public int width() {
        return width;
    }

    /** Returns who drew a boundary, or nothing where it was not looked for. */
    public Optional<Source> source(Layer layer) {
        return Optional.ofNullable(lines.get(layer)).map(Line::source);
    }

    /** Returns the row of a boundary at a column, or nothing where it was not measured. */
    public OptionalDouble rowAt(Layer layer, int column) {
        Line line = lines.get(layer);
        return line == null || Float.isNaN(line.rows[column])
                ? OptionalDouble.empty()
                : OptionalDouble.of(line.rows[column]);
    }

    /** Returns a row for each column, NaN where it was not measured. The caller owns the array. */
    public float[] toArray(Layer layer) {
        Line line = lines.get(layer);
        if (line != null) {
            return line.rows.clone();
        }
        float[] missing = new float[width];
        Arrays.fill(missing, Float.NaN);
        return missing;
    }

    /** Returns the share of the columns, from 0 to 1, in which a boundary was measured. */
    public double coverage(Layer layer) {
        long measured = IntStream.range(0, width)
                .filter(column -> rowAt(layer, column).isPresent())
                .count();
        return (double) measured / width;
    }

    @Override
    public String toString() {
        return Arrays.stream(Layer.values())
                .map(layer -> String.format(Locale.ROOT, "%s in %.0f%%", layer, 100 * coverage(layer)))
                .collect(Collectors.joining(", ", "Boundaries[", " of columns]"));
    }
}
