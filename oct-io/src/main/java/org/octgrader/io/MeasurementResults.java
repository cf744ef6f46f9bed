package org.octgrader.io;

import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.OptionalLong;
import java.util.stream.Collectors;
import org.octgrader.io.results.JsonText;
import org.octgrader.io.results.MeasurementJson;
import org.octgrader.io.tables.CsvCells;
import org.octgrader.measurement.Change;
import org.octgrader.measurement.Layer;
import org.octgrader.measurement.Measurements;
import org.octgrader.measurement.NamedFigure;
import org.octgrader.result.GradedScan;

/**
 * Writes measurements as CSV and JSON, with no patient details. Thread-safe; the caller owns, flushes and closes every
 * destination.
 */
public final class MeasurementResults {
    private MeasurementResults() {}

    /** Returns one line of JSON, with no line break. The boundaries add three numbers for each A-scan. */
    public static String toJson(String image, Measurements measured, boolean withBoundaries) {
        return JsonText.of(MeasurementJson.of(image, measured, withBoundaries));
    }

    /** Returns that line with the digest of the bundle whose extents gave the areas. */
    public static String toJson(GradedScan scan, Measurements measured, boolean withBoundaries) {
        return JsonText.of(MeasurementJson.of(scan.image(), measured, withBoundaries)
                .put("bundle_digest", scan.grading().provenance().bundleDigest()));
    }

    /** Returns one line of JSON on the change between two named scans; with rates where the days between are known. */
    public static String toJson(String earlier, String later, Change change, OptionalLong days) {
        return JsonText.of(MeasurementJson.of(earlier, later, change, days));
    }

    /** Appends the header of a CSV for scans that were graded with the same bundle as this one. */
    public static void writeCsvHeader(Measurements measured, Appendable out) throws IOException {
        List<String> names = new ArrayList<>(List.of("image", "series", "laterality", "centre"));
        measured.figures().all().forEach(figure -> names.add(figure.column()));
        for (Layer layer : Layer.values()) {
            names.add(layer + "_source");
        }
        names.addAll(List.of("not_measured", "warnings"));
        CsvCells.printer(out).printRecord(names);
    }

    /** Appends the row of one scan. A figure that was not measured is empty. */
    public static void writeCsvRow(String image, Measurements measured, Appendable out) throws IOException {
        List<Object> cells = new ArrayList<>(List.of(CsvCells.text(image), measured.series()));
        cells.add(measured.eye().map(Enum::name).orElse(""));
        cells.add(measured.maps().isEmpty() ? "" : measured.centredOn().name().toLowerCase(Locale.ROOT));
        List<NamedFigure> figures = measured.figures().all();
        for (NamedFigure figure : figures) {
            Double number = MeasurementJson.number(figure.quantity());
            cells.add(number == null ? "" : CsvCells.number(number));
        }
        for (Layer layer : Layer.values()) {
            cells.add(measured.sources(layer).stream()
                    .map(Enum::name)
                    .collect(Collectors.joining(" "))
                    .toLowerCase(Locale.ROOT));
        }
        cells.add(CsvCells.text(measured.figures().whyNotMeasured()));
        cells.add(CsvCells.text(String.join("; ", measured.warnings())));
        CsvCells.printer(out).printRecord(cells);
    }
}
