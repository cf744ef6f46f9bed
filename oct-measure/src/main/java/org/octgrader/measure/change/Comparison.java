package org.octgrader.measure.change;

import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.function.DoubleBinaryOperator;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;
import org.octgrader.errors.UnsupportedInputException;
import org.octgrader.measure.maps.MapFigures;
import org.octgrader.measurement.Alignment;
import org.octgrader.measurement.Change;
import org.octgrader.measurement.EnFaceMap;
import org.octgrader.measurement.EtdrsZone;
import org.octgrader.measurement.Figures;
import org.octgrader.measurement.FundusPoint;
import org.octgrader.measurement.Layer;
import org.octgrader.measurement.LesionFigures;
import org.octgrader.measurement.Measurements;
import org.octgrader.measurement.RasterLayout;
import org.octgrader.scan.Laterality;

/** Compares two scans of one eye on the retina that both measured. */
public final class Comparison {
    /** The least correlation of two scans of one eye. */
    private static final double SAME_EYE = 0.3;

    /** Lower than for one scan, because what is left out is left out of both. */
    private static final double LEAST_COVERAGE = 0.5;

    private final Measurements earlier;
    private final Measurements later;
    private final Alignment alignment;

    private Comparison(Measurements earlier, Measurements later, Alignment alignment) {
        this.earlier = earlier;
        this.later = later;
        this.alignment = alignment;
    }

    /** Returns the change, or refuses scans that do not align. */
    public static Change of(Measurements earlier, Measurements later) {
        requireMaps(earlier, "the earlier scan");
        requireMaps(later, "the later scan");
        if (earlier.eye().isPresent()
                && later.eye().isPresent()
                && !earlier.eye().equals(later.eye())) {
            throw new UnsupportedInputException(
                    "the two scans", "one is of a right eye and one of a left", "Give two scans of one eye");
        }
        Optional<Alignment> best = Registration.of(earlier, later);
        double correlation = best.map(Alignment::correlation).orElse(0.0);
        if (correlation < SAME_EYE) {
            throw new UnsupportedInputException(
                    "the two scans",
                    String.format(
                            Locale.ROOT,
                            "they do not register: their vessels correlate by %.2f, and %.2f is needed",
                            correlation,
                            SAME_EYE),
                    "Give two rasters of the same part of one eye");
        }
        return new Comparison(earlier, later, best.orElseThrow()).change();
    }

    private static void requireMaps(Measurements scan, String name) {
        if (scan.maps().isEmpty()) {
            String reason = scan.figures().thicknessUm(EtdrsZone.C0).reason().orElse("none was made");
            throw new UnsupportedInputException(name, "has no maps, as " + reason, "Give two rasters of known spacing");
        }
    }

    private Change change() {
        List<EnFaceMap> before = new ArrayList<>();
        List<EnFaceMap> after = new ArrayList<>();
        List<EnFaceMap> differences = new ArrayList<>();
        for (EnFaceMap first : earlier.maps()) {
            later.maps().stream()
                    .filter(second ->
                            second.kind() == first.kind() && second.title().equals(first.title()))
                    .findFirst()
                    .ifPresent(second -> {
                        before.add(combined(first, second, alignment::toLater, (own, other) -> own));
                        after.add(turned(combined(second, first, alignment::toEarlier, (own, other) -> own)));
                        differences.add(combined(first, second, alignment::toLater, (own, other) -> other - own));
                    });
        }
        differences.removeIf(map -> map.kind() == EnFaceMap.Kind.SHADOWS);
        // The later maps are turned like the earlier, and never resampled, which would blur the edges of lesions.
        UnaryOperator<FundusPoint> inTurned = place -> alignment.toLater(place).turned(alignment.degrees());
        return new Change(
                earlier.eye(),
                alignment,
                earlier.centre(),
                figures(before, UnaryOperator.identity()),
                figures(after, inTurned),
                differences,
                warnings());
    }

    private Figures figures(List<EnFaceMap> maps, UnaryOperator<FundusPoint> fromEarlier) {
        MapFigures reader = new MapFigures(fromEarlier.apply(earlier.centre()), LEAST_COVERAGE);
        Optional<FundusPoint> fovea = earlier.fovea()
                .or(() -> later.fovea().map(alignment::toEarlier))
                .map(fromEarlier);
        List<LesionFigures> lesions = earlier.figures().lesions().stream()
                .map(lesion -> ofKind(maps, EnFaceMap.Kind.LESION)
                        .filter(map -> map.title().equals(lesion.label()))
                        .findFirst()
                        .map(map -> reader.lesion(map, fovea))
                        .orElse(LesionFigures.notMeasured(lesion.label(), "it was not assessed in both scans")))
                .toList();
        return new Figures(
                reader.zones(
                        ofKind(maps, EnFaceMap.Kind.THICKNESS).findFirst().orElseThrow(),
                        earlier.eye().orElse(Laterality.OD),
                        zone -> earlier.figures().thicknessUm(zone).reason()),
                reader.drusen(ofKind(maps, EnFaceMap.Kind.DRUSEN).findFirst().orElseThrow()),
                lesions);
    }

    private List<String> warnings() {
        List<String> warnings = new ArrayList<>();
        earlier.warnings().forEach(warning -> warnings.add("earlier scan: " + warning));
        later.warnings().forEach(warning -> warnings.add("later scan: " + warning));
        if (Stream.of(Layer.values()).anyMatch(layer -> !earlier.sources(layer).equals(later.sources(layer)))) {
            warnings.add("one scan has its file's boundaries and the other not, which alone makes a difference;"
                    + " use --find-boundaries or Measurer.ignoringFileBoundaries");
        }
        return warnings;
    }

    private static Stream<EnFaceMap> ofKind(List<EnFaceMap> maps, EnFaceMap.Kind kind) {
        return maps.stream().filter(map -> map.kind() == kind);
    }

    /** Returns a function of one map's values and the other's at the same places; NaN where either has none. */
    private static EnFaceMap combined(
            EnFaceMap own, EnFaceMap other, UnaryOperator<FundusPoint> toOther, DoubleBinaryOperator function) {
        RasterLayout layout = own.layout();
        float[] values = own.toArray();
        for (int line = 0; line < layout.lines(); line++) {
            for (int column = 0; column < layout.columns(); column++) {
                int cell = line * layout.columns() + column;
                double there =
                        other.at(toOther.apply(layout.place(column, line))).orElse(Double.NaN);
                values[cell] = Double.isNaN(there) ? Float.NaN : (float) function.applyAsDouble(values[cell], there);
            }
        }
        return new EnFaceMap(own.kind(), own.title(), layout, values);
    }

    private EnFaceMap turned(EnFaceMap map) {
        RasterLayout layout = map.layout();
        RasterLayout turned = new RasterLayout(
                layout.columns(),
                layout.lineOfBScan(),
                layout.columnStep().turned(alignment.degrees()),
                layout.lineStep().turned(alignment.degrees()));
        return new EnFaceMap(map.kind(), map.title(), turned, map.toArray());
    }
}
