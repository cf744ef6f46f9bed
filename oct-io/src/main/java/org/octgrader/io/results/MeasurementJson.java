package org.octgrader.io.results;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.JsonNodeFactory;
import com.fasterxml.jackson.databind.node.ObjectNode;
import java.math.BigDecimal;
import java.math.MathContext;
import java.util.EnumMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.OptionalLong;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;
import org.octgrader.measurement.Boundaries;
import org.octgrader.measurement.Change;
import org.octgrader.measurement.DrusenFigures;
import org.octgrader.measurement.EtdrsZone;
import org.octgrader.measurement.Figures;
import org.octgrader.measurement.FundusPoint;
import org.octgrader.measurement.Layer;
import org.octgrader.measurement.LesionFigures;
import org.octgrader.measurement.Measurements;
import org.octgrader.measurement.NamedFigure;
import org.octgrader.measurement.Quantity;

/** Measurements as JSON. Scripts rely on these names, which docs/measuring.md lists. */
public final class MeasurementJson {
    private static final int FORMAT_VERSION = 1;
    private static final MathContext DIGITS = new MathContext(5);

    private MeasurementJson() {}

    public static ObjectNode of(String image, Measurements measured, boolean withBoundaries) {
        ObjectNode json = start().put("image", image).put("series", measured.series());
        json.put("laterality", measured.eye().map(Enum::name).orElse(null));
        json.putNull("fovea_mm");
        measured.fovea().ifPresent(fovea -> put(json.putObject("fovea_mm"), fovea));
        put(json, measured.figures());
        json.withObjectProperty("etdrs")
                .put("centre", measured.maps().isEmpty() ? null : lowerCase(measured.centredOn()));
        ObjectNode sources = json.putObject("boundary_sources");
        for (Layer layer : Layer.values()) {
            ArrayNode names = sources.putArray(layer.name());
            measured.sources(layer).forEach(source -> names.add(lowerCase(source)));
        }
        measured.warnings().forEach(json.putArray("warnings")::add);
        if (withBoundaries) {
            ArrayNode bScans = json.putArray("bscans");
            for (Boundaries boundaries : measured.bScans()) {
                ObjectNode bScan = bScans.addObject().put("bscan", bScans.size() - 1);
                for (Layer layer : Layer.values()) {
                    bScan.withObjectProperty("sources")
                            .put(
                                    layer.name(),
                                    boundaries
                                            .source(layer)
                                            .map(MeasurementJson::lowerCase)
                                            .orElse(null));
                }
                bScan.set("boundaries", rows(boundaries));
            }
        }
        return json;
    }

    public static ObjectNode of(String earlier, String later, Change change, OptionalLong days) {
        ObjectNode json = start();
        ObjectNode alignment = json.putObject("alignment");
        put(alignment.putObject("shift_mm"), change.alignment().middle());
        alignment.put("degrees", rounded(change.alignment().degrees()));
        alignment.put("correlation", rounded(change.alignment().correlation()));
        put(json.putObject("earlier").put("image", earlier), change.earlier());
        put(json.putObject("later").put("image", later), change.later());
        put(json.putObject("difference"), change.difference());
        json.putNull("days").putNull("rates");
        days.ifPresent(count -> {
            ObjectNode rates = json.put("days", count).putObject("rates");
            change.rates(count).all().forEach(rate -> rates.put(rate.column(), number(rate.quantity())));
        });
        change.warnings().forEach(json.putArray("warnings")::add);
        return json;
    }

    /** Reads back the figures of one scan. */
    public static Figures figures(JsonNode json) {
        Map<EtdrsZone, Quantity> zones = new EnumMap<>(EtdrsZone.class);
        for (EtdrsZone zone : EtdrsZone.values()) {
            zones.put(zone, quantity(json, "/etdrs/thickness_um/" + zone, "thickness_" + zone + "_um"));
        }
        Function<String, Quantity> drusen = name -> quantity(json, "/drusen/" + name, "drusen_" + name);
        return new Figures(
                zones,
                new DrusenFigures(
                        drusen.apply("volume_mm3"),
                        drusen.apply("area_mm2"),
                        drusen.apply("volume_3mm_mm3"),
                        drusen.apply("area_3mm_mm2"),
                        drusen.apply("volume_5mm_mm3"),
                        drusen.apply("area_5mm_mm2"),
                        drusen.apply("largest_volume_mm3"),
                        drusen.apply("largest_diameter_um"),
                        drusen.apply("largest_height_um")),
                json.path("areas_mm2")
                        .propertyStream()
                        .map(Map.Entry::getKey)
                        .map(label -> new LesionFigures(
                                label,
                                quantity(json, "/areas_mm2/" + label, "area_" + label + "_mm2"),
                                quantity(json, "/fovea_distances_mm/" + label, "fovea_distance_" + label + "_mm")))
                        .toList());
    }

    private static Quantity quantity(JsonNode json, String pointer, String column) {
        return json.at(pointer).isNumber()
                ? Quantity.of(
                        json.at(pointer).asDouble(),
                        json.path("coverage").path(column).asDouble())
                : Quantity.notMeasured(json.path("not_measured").path(column).asText());
    }

    /** Returns each boundary's rows, to a hundredth of a row, and null where it was not measured. */
    public static ObjectNode rows(Boundaries boundaries) {
        ObjectNode json = JsonNodeFactory.instance.objectNode();
        for (Layer layer : Layer.values()) {
            ArrayNode rows = json.putArray(layer.name());
            for (float row : boundaries.toArray(layer)) {
                rows.add(Float.isNaN(row) ? null : Double.valueOf(Math.round(row * 100) / 100.0));
            }
        }
        return json;
    }

    /** Returns a figure as the JSON and the tables give it, or null where it was not measured. */
    public static @Nullable Double number(Quantity quantity) {
        return quantity.isMeasured() ? rounded(quantity.value().orElseThrow()) : null;
    }

    private static void put(ObjectNode json, Figures figures) {
        ObjectNode thickness = json.putObject("etdrs").putObject("thickness_um");
        figures.thicknessUm().forEach((zone, mean) -> thickness.put(zone.name(), number(mean)));
        DrusenFigures drusen = figures.drusen();
        json.putObject("drusen")
                .put("volume_mm3", number(drusen.volumeMm3()))
                .put("area_mm2", number(drusen.areaMm2()))
                .put("volume_3mm_mm3", number(drusen.volume3mmMm3()))
                .put("area_3mm_mm2", number(drusen.area3mmMm2()))
                .put("volume_5mm_mm3", number(drusen.volume5mmMm3()))
                .put("area_5mm_mm2", number(drusen.area5mmMm2()))
                .put("largest_volume_mm3", number(drusen.largestVolumeMm3()))
                .put("largest_diameter_um", number(drusen.largestDiameterUm()))
                .put("largest_height_um", number(drusen.largestHeightUm()));
        ObjectNode areas = json.putObject("areas_mm2");
        ObjectNode distances = json.putObject("fovea_distances_mm");
        for (LesionFigures lesion : figures.lesions()) {
            areas.put(lesion.label(), number(lesion.areaMm2()));
            distances.put(lesion.label(), number(lesion.foveaDistanceMm()));
        }
        putLimits(json, figures.all());
    }

    private static void putLimits(ObjectNode json, List<NamedFigure> figures) {
        ObjectNode coverage = json.putObject("coverage");
        ObjectNode reasons = json.putObject("not_measured");
        for (NamedFigure figure : figures) {
            figure.quantity()
                    .reason()
                    .ifPresentOrElse(
                            reason -> reasons.put(figure.column(), reason),
                            () -> coverage.put(
                                    figure.column(),
                                    Math.round(100 * figure.quantity().coverage()) / 100.0));
        }
    }

    private static void put(ObjectNode json, FundusPoint place) {
        json.put("x", Math.round(1000 * place.x()) / 1000.0).put("y", Math.round(1000 * place.y()) / 1000.0);
    }

    private static ObjectNode start() {
        return JsonNodeFactory.instance.objectNode().put("format_version", FORMAT_VERSION);
    }

    private static double rounded(double value) {
        return BigDecimal.valueOf(value).round(DIGITS).doubleValue();
    }

    private static String lowerCase(Enum<?> value) {
        return value.name().toLowerCase(Locale.ROOT);
    }
}
