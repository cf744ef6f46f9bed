package org.octgrader.measure.maps;

import java.util.EnumMap;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;
import org.octgrader.measurement.DrusenFigures;
import org.octgrader.measurement.EnFaceMap;
import org.octgrader.measurement.EtdrsZone;
import org.octgrader.measurement.FundusPoint;
import org.octgrader.measurement.LesionFigures;
import org.octgrader.measurement.Quantity;
import org.octgrader.measurement.RasterLayout;
import org.octgrader.scan.Laterality;

/**
 * Reads the figures off en-face maps.
 *
 * @param centre the centre of the grid and of the circles
 * @param leastCoverage the share of its region that a volume or an area needs, since what is missing counts as none
 */
public record MapFigures(FundusPoint centre, double leastCoverage) {
    /** A mean suffers less from a missing part than a sum does. */
    private static final double LEAST_ZONE_COVERAGE = 0.7;

    /** Returns the mean of each zone, but for those that {@code whyNot} gives a reason against. */
    public Map<EtdrsZone, Quantity> zones(
            EnFaceMap thickness, Laterality eye, Function<EtdrsZone, Optional<String>> whyNot) {
        Map<EtdrsZone, Tally> tallies = new EnumMap<>(EtdrsZone.class);
        for (EtdrsZone zone : EtdrsZone.values()) {
            double areaMm2 = switch (zone) {
                case C0 -> Math.PI * 0.5 * 0.5;
                case N1, S1, T1, I1 -> Math.PI * (1.5 * 1.5 - 0.5 * 0.5) / 4;
                case N2, S2, T2, I2 -> Math.PI * (3 * 3 - 1.5 * 1.5) / 4;
            };
            tallies.put(zone, new Tally(areaMm2, LEAST_ZONE_COVERAGE));
        }
        Tally.share(thickness, place -> tallies.get(zoneAt(place, eye)));
        Map<EtdrsZone, Quantity> means = new EnumMap<>(EtdrsZone.class);
        tallies.forEach((zone, tally) ->
                means.put(zone, whyNot.apply(zone).map(Quantity::notMeasured).orElseGet(tally::mean)));
        return means;
    }

    /** Returns the figures of a map of drusen heights. */
    public DrusenFigures drusen(EnFaceMap heights) {
        Tally all = Tally.ofAll(heights, leastCoverage);
        Tally inner = Tally.ofCircle(heights, centre, 3, leastCoverage);
        Tally outer = Tally.ofCircle(heights, centre, 5, leastCoverage);
        float[] values = heights.toArray();
        Regions regions = new Regions(values, heights.layout().columns());
        double[] sums = new double[regions.count];
        int[] cells = new int[regions.count];
        int largest = 0;
        for (int cell = 0; cell < values.length; cell++) {
            int label = regions.labels[cell];
            if (label > 0) {
                sums[label] += values[cell];
                cells[label]++;
                largest = sums[label] > sums[largest] ? label : largest;
            }
        }
        double cellMm2 = heights.layout().columnMm() * heights.layout().lineMm();
        return new DrusenFigures(
                all.volumeMm3(),
                all.areaMm2(),
                inner.volumeMm3(),
                inner.areaMm2(),
                outer.volumeMm3(),
                outer.areaMm2(),
                all.quantity(sums[largest] * cellMm2 / 1000),
                all.quantity(2000 * Math.sqrt(cells[largest] * cellMm2 / Math.PI)),
                all.quantity(regions.peaks(values)[largest]));
    }

    /** Returns the figures of a biomarker's map. */
    public LesionFigures lesion(EnFaceMap map, Optional<FundusPoint> fovea) {
        Tally all = Tally.ofAll(map, leastCoverage);
        Quantity distance = Quantity.notMeasured("the fovea was not found");
        if (fovea.isPresent()) {
            double nearest = nearestMm(map, fovea.get());
            distance = Double.isInfinite(nearest) ? Quantity.notMeasured("none was found") : all.quantity(nearest);
        }
        return new LesionFigures(map.title(), all.areaMm2(), distance);
    }

    private static double nearestMm(EnFaceMap map, FundusPoint fovea) {
        RasterLayout layout = map.layout();
        float[] values = map.toArray();
        double nearest = Double.POSITIVE_INFINITY;
        for (int cell = 0; cell < values.length; cell++) {
            if (values[cell] > 0) {
                int line = cell / layout.columns();
                double along = Math.max(0, Math.abs(cell % layout.columns() - layout.columnAt(fovea)) - 0.5);
                double across = Math.max(0, Math.abs(line - layout.lineAt(fovea)) - 0.5);
                nearest = Math.min(
                        nearest,
                        new FundusPoint(along * layout.columnMm(), across * layout.lineMm())
                                .distanceTo(FundusPoint.ORIGIN));
            }
        }
        return nearest;
    }

    private @Nullable EtdrsZone zoneAt(FundusPoint place, Laterality eye) {
        double radius = place.distanceTo(centre);
        if (radius < 0.5 || radius >= 3) {
            return radius < 0.5 ? EtdrsZone.C0 : null;
        }
        boolean inner = radius < 1.5;
        double nasal = (eye == Laterality.OD ? 1 : -1) * (place.x() - centre.x());
        double down = place.y() - centre.y();
        if (Math.abs(nasal) > Math.abs(down)) {
            return nasal > 0 ? (inner ? EtdrsZone.N1 : EtdrsZone.N2) : (inner ? EtdrsZone.T1 : EtdrsZone.T2);
        }
        return down > 0 ? (inner ? EtdrsZone.I1 : EtdrsZone.I2) : (inner ? EtdrsZone.S1 : EtdrsZone.S2);
    }
}
