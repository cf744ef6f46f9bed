package org.octgrader.measure.maps;

import java.util.Locale;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;
import org.octgrader.measurement.EnFaceMap;
import org.octgrader.measurement.FundusPoint;
import org.octgrader.measurement.Quantity;
import org.octgrader.measurement.RasterLayout;

/** Adds up a map over one region of the fundus. Not thread-safe. */
final class Tally {
    /** Each A-scan stands for a strip that reaches half way to the next lines, cut into pieces no longer than this. */
    private static final double PIECE_MM = 0.04;

    private final double regionMm2;
    private final double leastCoverage;
    private double measuredMm2;
    private double positiveMm2;
    private double integral;

    /** A figure is given only where {@code leastCoverage} of the region was measured. */
    Tally(double regionMm2, double leastCoverage) {
        this.regionMm2 = regionMm2;
        this.leastCoverage = leastCoverage;
    }

    /** Returns the sums over a whole map. */
    static Tally ofAll(EnFaceMap map, double leastCoverage) {
        double cellMm2 = map.layout().columnMm() * map.layout().lineMm();
        float[] values = map.toArray();
        Tally tally = new Tally(cellMm2 * values.length, leastCoverage);
        for (float value : values) {
            tally.add(value, cellMm2);
        }
        return tally;
    }

    /** Returns the sums over a circle. */
    static Tally ofCircle(EnFaceMap map, FundusPoint centre, double diameterMm, double leastCoverage) {
        Tally tally = new Tally(Math.PI * diameterMm * diameterMm / 4, leastCoverage);
        share(map, place -> place.distanceTo(centre) < diameterMm / 2 ? tally : null);
        return tally;
    }

    /** Adds each piece of a map to the tally of its place, if it has one. */
    static void share(EnFaceMap map, Function<FundusPoint, @Nullable Tally> tallyAt) {
        RasterLayout layout = map.layout();
        float[] values = map.toArray();
        int pieces = (int) Math.ceil(layout.lineMm() / PIECE_MM);
        double pieceMm2 = layout.columnMm() * layout.lineMm() / pieces;
        for (int piece = 0; piece < layout.lines() * pieces; piece++) {
            int start = piece / pieces * layout.columns();
            for (int column = 0; column < layout.columns(); column++) {
                Tally tally = tallyAt.apply(layout.place(column, (piece + 0.5) / pieces - 0.5));
                if (tally != null) {
                    tally.add(values[start + column], pieceMm2);
                }
            }
        }
    }

    Quantity mean() {
        return quantity(integral / measuredMm2);
    }

    /** Returns the volume under a map of micrometres. */
    Quantity volumeMm3() {
        return quantity(integral / 1000);
    }

    /** Returns the area where the map is positive. */
    Quantity areaMm2() {
        return quantity(positiveMm2);
    }

    /** Returns a figure that rests on this region. */
    Quantity quantity(double value) {
        double coverage = Math.min(1, measuredMm2 / regionMm2);
        return coverage >= leastCoverage
                ? Quantity.of(value, coverage)
                : Quantity.notMeasured(String.format(
                        Locale.ROOT, "only %.0f%% of its region was scanned and measured", Math.floor(100 * coverage)));
    }

    private void add(float value, double areaMm2) {
        if (!Float.isNaN(value)) {
            measuredMm2 += areaMm2;
            positiveMm2 += value > 0 ? areaMm2 : 0;
            integral += value * areaMm2;
        }
    }
}
