package org.octgrader.measurement;

import java.time.LocalDate;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import java.util.stream.Collectors;
import org.octgrader.grading.Biomarker;

/**
 * How fast the figures of one eye change: for each, the slope of the least-squares line through the visits at which
 * it was measured. Immutable.
 *
 * @param all each figure's change in a year, starting with the square root of the area of atrophy
 */
public record Rates(List<NamedFigure> all) {
    /** Over fewer days, a year's rate would be mostly noise. */
    public static final int SHORTEST_DAYS = 28;

    private static final double DAYS_IN_YEAR = 365.25;
    private static final String ATROPHY = "area_GA_mm2_per_year";
    private static final String ROOT_OF_ATROPHY = "sqrt_area_GA_mm_per_year";

    /**
     * The figures of one scan, with its day.
     *
     * @param day when the scan was taken; only the days between scans matter
     * @param figures what was measured
     */
    public record Dated(LocalDate day, Figures figures) {
        @Override
        public String toString() {
            return "Dated[" + figures + "]";
        }
    }

    /** Copies the list. */
    public Rates {
        all = List.copyOf(all);
    }

    /** Returns the rates over scans of one eye, in any order. */
    public static Rates of(List<Dated> scans) {
        Map<String, NamedFigure> kinds = new LinkedHashMap<>();
        scans.forEach(scan -> scan.figures().all().forEach(figure -> kinds.putIfAbsent(figure.column(), figure)));
        List<NamedFigure> rates = new ArrayList<>();
        // The root grows about evenly whatever the size of the lesion, which is why trials report it.
        Quantity root =
                slope(scans, figures -> figures.lesion(Biomarker.GA).areaMm2().map(Math::sqrt));
        rates.add(new NamedFigure(ROOT_OF_ATROPHY, "Square root of GA area", "mm a year", root));
        kinds.forEach((column, kind) -> rates.add(new NamedFigure(
                column + "_per_year",
                kind.title(),
                kind.unit() + " a year",
                slope(scans, figures -> find(figures.all(), column)))));
        return new Rates(rates);
    }

    /** Returns the growth of geographic atrophy. */
    public Quantity atrophyMm2PerYear() {
        return find(all, ATROPHY);
    }

    /** Returns the growth of the square root of its area. */
    public Quantity atrophySqrtMmPerYear() {
        return find(all, ROOT_OF_ATROPHY);
    }

    /** Returns the rates of atrophy, of central thickness and of drusen volume, as far as they were measured. */
    public List<NamedFigure> headline() {
        List<String> columns =
                List.of(ROOT_OF_ATROPHY, ATROPHY, "thickness_C0_um_per_year", "drusen_volume_mm3_per_year");
        return all.stream()
                .filter(rate ->
                        columns.contains(rate.column()) && rate.quantity().isMeasured())
                .toList();
    }

    private static Quantity find(List<NamedFigure> figures, String column) {
        return figures.stream()
                .filter(figure -> figure.column().equals(column))
                .map(NamedFigure::quantity)
                .findFirst()
                .orElse(Quantity.notMeasured("it was not assessed"));
    }

    private static Quantity slope(List<Dated> scans, Function<Figures, Quantity> figure) {
        List<Dated> measured = scans.stream()
                .filter(scan -> figure.apply(scan.figures()).isMeasured())
                .toList();
        var days = measured.stream().mapToLong(scan -> scan.day().toEpochDay()).summaryStatistics();
        if (measured.isEmpty() || days.getMax() - days.getMin() < SHORTEST_DAYS) {
            return Quantity.notMeasured("it was not measured at two visits at least " + SHORTEST_DAYS + " days apart");
        }
        double first = figure.apply(measured.get(0).figures()).value().orElseThrow();
        double covariance = 0;
        double variance = 0;
        double coverage = 1;
        for (Dated scan : measured) {
            double years = (scan.day().toEpochDay() - days.getAverage()) / DAYS_IN_YEAR;
            Quantity quantity = figure.apply(scan.figures());
            covariance += years * (quantity.value().orElseThrow() - first);
            variance += years * years;
            coverage = Math.min(coverage, quantity.coverage());
        }
        return Quantity.of(covariance / variance, coverage);
    }

    /** Gives a line for each rate that was measured. */
    @Override
    public String toString() {
        String lines = all.stream()
                .filter(rate -> rate.quantity().isMeasured())
                .map(NamedFigure::toString)
                .collect(Collectors.joining("\n"));
        return lines.isEmpty() ? "No rates: they need two visits at least " + SHORTEST_DAYS + " days apart" : lines;
    }
}
