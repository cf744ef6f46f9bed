package org.octgrader.measurement;

import static java.util.stream.Collectors.groupingBy;
import static java.util.stream.Collectors.joining;
import static java.util.stream.Collectors.mapping;

import java.util.ArrayList;
import java.util.Collections;
import java.util.EnumMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.octgrader.grading.Biomarker;

/**
 * The numbers of one scan, or their change between two. Immutable.
 *
 * @param thicknessUm the mean from the ILM to Bruch's membrane in each of the nine zones
 * @param drusen the drusen
 * @param lesions each biomarker that the model can find, atrophy first; empty where the scan was not graded
 */
public record Figures(Map<EtdrsZone, Quantity> thicknessUm, DrusenFigures drusen, List<LesionFigures> lesions) {
    private static final String NOT_ASSESSED = "it was not assessed";

    /** Copies the collections. A zone that is left out is not measured. */
    public Figures {
        Map<EtdrsZone, Quantity> zones = new EnumMap<>(EtdrsZone.class);
        for (EtdrsZone zone : EtdrsZone.values()) {
            zones.put(zone, thicknessUm.getOrDefault(zone, Quantity.notMeasured(NOT_ASSESSED)));
        }
        thicknessUm = Collections.unmodifiableMap(zones);
        lesions = List.copyOf(lesions);
    }

    /** Returns figures of which none was measured, with an entry for each of these labels. */
    public static Figures notMeasured(String reason, List<String> labels) {
        Map<EtdrsZone, Quantity> zones = new EnumMap<>(EtdrsZone.class);
        for (EtdrsZone zone : EtdrsZone.values()) {
            zones.put(zone, Quantity.notMeasured(reason));
        }
        return new Figures(
                zones,
                DrusenFigures.notMeasured(reason),
                labels.stream()
                        .map(label -> LesionFigures.notMeasured(label, reason))
                        .toList());
    }

    /** Returns the mean thickness of one zone. */
    public Quantity thicknessUm(EtdrsZone zone) {
        return thicknessUm.getOrDefault(zone, Quantity.notMeasured(NOT_ASSESSED));
    }

    /** Returns the figures of one biomarker. */
    public LesionFigures lesion(Biomarker biomarker) {
        return lesion(biomarker.name());
    }

    /** Returns the figures of one of a bundle's labels. */
    public LesionFigures lesion(String label) {
        return lesions.stream()
                .filter(lesion -> lesion.label().equals(label))
                .findFirst()
                .orElse(LesionFigures.notMeasured(label, NOT_ASSESSED));
    }

    /** Returns each of these figures less the same one of another scan. */
    public Figures minus(Figures other) {
        Map<EtdrsZone, Quantity> zones = new EnumMap<>(EtdrsZone.class);
        thicknessUm.forEach((zone, thickness) -> zones.put(zone, thickness.minus(other.thicknessUm(zone))));
        return new Figures(
                zones,
                drusen.minus(other.drusen),
                lesions.stream()
                        .map(lesion -> lesion.minus(other.lesion(lesion.label())))
                        .toList());
    }

    /** Returns every figure with its names and unit, in the order of the tables. */
    public List<NamedFigure> all() {
        List<NamedFigure> all = new ArrayList<>();
        thicknessUm.forEach((zone, thickness) ->
                all.add(new NamedFigure("thickness_" + zone + "_um", "Thickness " + zone, "µm", thickness)));
        all.addAll(List.of(
                new NamedFigure("drusen_volume_mm3", "Drusen volume", "mm³", drusen.volumeMm3()),
                new NamedFigure("drusen_area_mm2", "Drusen area", "mm²", drusen.areaMm2()),
                new NamedFigure("drusen_volume_3mm_mm3", "Drusen volume in 3 mm", "mm³", drusen.volume3mmMm3()),
                new NamedFigure("drusen_area_3mm_mm2", "Drusen area in 3 mm", "mm²", drusen.area3mmMm2()),
                new NamedFigure("drusen_volume_5mm_mm3", "Drusen volume in 5 mm", "mm³", drusen.volume5mmMm3()),
                new NamedFigure("drusen_area_5mm_mm2", "Drusen area in 5 mm", "mm²", drusen.area5mmMm2()),
                new NamedFigure("drusen_largest_volume_mm3", "Largest druse, volume", "mm³", drusen.largestVolumeMm3()),
                new NamedFigure(
                        "drusen_largest_diameter_um", "Largest druse, diameter", "µm", drusen.largestDiameterUm()),
                new NamedFigure("drusen_largest_height_um", "Largest druse, height", "µm", drusen.largestHeightUm())));
        for (LesionFigures lesion : lesions) {
            String label = lesion.label();
            all.add(new NamedFigure("area_" + label + "_mm2", label + " area", "mm²", lesion.areaMm2()));
            all.add(new NamedFigure(
                    "fovea_distance_" + label + "_mm",
                    label + " distance from the fovea",
                    "mm",
                    lesion.foveaDistanceMm()));
        }
        return List.copyOf(all);
    }

    /** Returns each reason why a figure was not measured, once. */
    public String whyNotMeasured() {
        return all().stream()
                .flatMap(figure -> figure.quantity().reason().stream())
                .distinct()
                .collect(joining(". "));
    }

    /** Gives a line for each figure that was measured, and one for each reason why others were not. */
    @Override
    public String toString() {
        List<NamedFigure> all = all();
        Map<String, String> titlesByReason = all.stream()
                .filter(figure -> !figure.quantity().isMeasured())
                .collect(groupingBy(
                        figure -> figure.quantity().reason().orElseThrow(),
                        LinkedHashMap::new,
                        mapping(NamedFigure::title, joining("; "))));
        List<NamedFigure> measured =
                all.stream().filter(figure -> figure.quantity().isMeasured()).toList();
        if (measured.isEmpty() && titlesByReason.size() == 1) {
            return "No figures: " + titlesByReason.keySet().iterator().next();
        }
        return Stream.concat(
                        measured.stream().map(NamedFigure::toString),
                        titlesByReason.entrySet().stream()
                                .map(entry -> "Not measured (" + entry.getKey() + "): " + entry.getValue()))
                .collect(joining("\n"));
    }
}
