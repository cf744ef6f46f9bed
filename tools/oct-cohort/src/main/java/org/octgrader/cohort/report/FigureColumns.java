package org.octgrader.cohort.report;

import java.time.LocalDate;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;
import org.octgrader.cohort.scan.CohortScan;
import org.octgrader.cohort.scan.ScanFigures;
import org.octgrader.io.results.MeasurementJson;
import org.octgrader.measurement.Figures;
import org.octgrader.measurement.NamedFigure;
import org.octgrader.measurement.Rates;

/** The columns that measuring adds. One model graded all scans, so the figures of any one serve as the pattern. */
public final class FigureColumns {
    private FigureColumns() {}

    static List<Column<CohortScan>> ofScans(Figures pattern) {
        List<Column<CohortScan>> columns = new ArrayList<>(List.of(Column.optional(
                "grid_centre", String.class, scan -> scan.measured().flatMap(ScanFigures::centre))));
        columns.addAll(numbers(
                pattern.all(),
                scan -> scan.measured().map(own -> own.figures().all()).orElse(List.of())));
        columns.add(Column.optional(
                "not_measured",
                String.class,
                scan -> scan.measured().map(own -> own.figures().whyNotMeasured())));
        columns.add(Column.optional(
                "measuring_warnings",
                String.class,
                scan -> scan.measured().map(own -> String.join("; ", own.warnings()))));
        return columns;
    }

    /** Returns a column for each rate of change of an eye. */
    public static <T> List<Column<T>> ofRates(Figures pattern, Function<T, Rates> rates) {
        return numbers(
                Rates.of(List.of(new Rates.Dated(LocalDate.EPOCH, pattern))).all(), rates.andThen(Rates::all));
    }

    private static <T> List<Column<T>> numbers(List<NamedFigure> pattern, Function<T, List<NamedFigure>> figures) {
        return pattern.stream()
                .map(NamedFigure::column)
                .map(name -> Column.<T, Double>optional(
                        name,
                        Double.class,
                        row -> figures.apply(row).stream()
                                .filter(figure -> figure.column().equals(name))
                                .findFirst()
                                .flatMap(figure -> Optional.ofNullable(MeasurementJson.number(figure.quantity())))))
                .toList();
    }
}
