package org.octgrader.io.report;

import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.JsonNodeFactory;
import com.fasterxml.jackson.databind.node.ObjectNode;
import java.awt.geom.AffineTransform;
import java.awt.geom.Rectangle2D;
import java.util.Base64;
import java.util.List;
import java.util.Locale;
import java.util.stream.Collectors;
import java.util.stream.DoubleStream;
import org.octgrader.io.codec.ImageWriters;
import org.octgrader.io.maps.ColourScale;
import org.octgrader.io.maps.MapView;
import org.octgrader.measurement.Boundaries;
import org.octgrader.measurement.EnFaceMap;
import org.octgrader.measurement.Figures;
import org.octgrader.measurement.FundusPoint;
import org.octgrader.measurement.GridCentre;
import org.octgrader.measurement.Layer;
import org.octgrader.measurement.Measurements;
import org.octgrader.measurement.NamedFigure;
import org.octgrader.measurement.RasterLayout;
import org.octgrader.scan.GreyImage;
import org.octgrader.scan.OctVolume;
import org.octgrader.scan.ScanPath;

/** What measurements.js shows. Places are in millimetres on the fundus. Thread-safe. */
public final class MeasurementData {
    /** The name under which the page's script looks for it. */
    public static final String NAME = "measured";

    private MeasurementData() {}

    /** Returns the figures and what limits them, for a page without maps. */
    public static ObjectNode of(Figures figures, List<String> notes) {
        ObjectNode data = JsonNodeFactory.instance.objectNode();
        ArrayNode rows = data.putArray("figures");
        for (NamedFigure figure : figures.all()) {
            ObjectNode row = rows.addObject().put("title", figure.title());
            figure.quantity()
                    .reason()
                    .ifPresentOrElse(
                            reason -> row.put("whyNot", reason),
                            () -> row.put("text", figure.quantity().describe(figure.unit())));
        }
        notes.forEach(data.putArray("notes")::add);
        data.putArray("maps");
        return data;
    }

    static ObjectNode of(Measurements measured, OctVolume volume) {
        ObjectNode data = of(
                measured.figures(),
                measured.warnings().stream()
                        .filter(warning -> !volume.warnings().contains(warning))
                        .toList());
        for (Layer layer : Layer.values()) {
            String sources = measured.sources(layer).stream()
                    .map(source -> source == Boundaries.Source.FILE ? "from the file" : "found in the pictures")
                    .collect(Collectors.joining(" or "));
            data.withObjectProperty("sources").put(layer.name(), sources);
        }
        if (measured.maps().isEmpty()) {
            return data;
        }
        RasterLayout layout = measured.maps().get(0).layout();
        Rectangle2D frame = MapView.frame(layout, measured.centre());
        DoubleStream.of(frame.getX(), frame.getY(), frame.getWidth(), frame.getHeight())
                .forEach(data.putArray("frame")::add);
        put(data.putArray("placing"), MapView.placing(layout));
        data.put("columns", layout.columns()).put("lines", layout.lines());
        layout.lineOfBScan().forEach(data.putArray("lineOfBScan")::add);
        data.putArray("centre").add(measured.centre().x()).add(measured.centre().y());
        data.put("centredOn", measured.centredOn() == GridCentre.FOVEA ? "the fovea" : "the scan");
        volume.localizer().ifPresent(localizer -> addLocalizer(data, localizer, volume, layout));
        measured.maps().stream().filter(MeasurementData::showsAnything).forEach(map -> addMap(data, map, measured));
        return data;
    }

    private static boolean showsAnything(EnFaceMap map) {
        float[] values = map.toArray();
        boolean shows = map.kind() != EnFaceMap.Kind.LESION;
        for (int cell = 0; !shows && cell < values.length; cell++) {
            shows = values[cell] > 0;
        }
        return shows;
    }

    private static void addMap(ObjectNode data, EnFaceMap map, Measurements measured) {
        ColourScale scale = ColourScale.of(map);
        ObjectNode json = data.withArrayProperty("maps").addObject().put("title", map.title());
        json.put("lesion", map.kind() == EnFaceMap.Kind.LESION);
        json.put("src", "data:image/png;base64," + Base64.getEncoder().encodeToString(MapView.png(scale.paint(map))));
        scale.ends(map).forEach(json.putArray("ends")::add);
        ArrayNode colours = json.putArray("colours");
        scale.stops().forEach(colour -> colours.add(String.format(Locale.ROOT, "#%06x", colour.getRGB() & 0xFFFFFF)));
        ArrayNode captions = json.putArray("captions");
        if (map.kind() == EnFaceMap.Kind.THICKNESS) {
            for (MapView.Caption caption :
                    MapView.captions(measured.figures().thicknessUm(), measured.centre(), measured.eye())) {
                captions.addObject()
                        .put("x", caption.place().x())
                        .put("y", caption.place().y())
                        .put("text", caption.text());
            }
        }
    }

    /** The layout takes its direction from the first path, so a scale and a shift bring the localizer onto it. */
    private static void addLocalizer(ObjectNode data, GreyImage localizer, OctVolume volume, RasterLayout layout) {
        if (volume.bScans().get(0).path().orElse(null) instanceof ScanPath.Line path) {
            double mmPerPixel = layout.columns() * layout.columnMm() / path.length();
            FundusPoint start = layout.place(-0.5, 0);
            data.putObject("localizer")
                    .put(
                            "href",
                            "data:image/jpeg;base64,"
                                    + Base64.getEncoder().encodeToString(ImageWriters.jpeg(localizer)))
                    .put("x", start.x() - path.start().x() * mmPerPixel)
                    .put("y", start.y() - path.start().y() * mmPerPixel)
                    .put("width", localizer.width() * mmPerPixel)
                    .put("height", localizer.height() * mmPerPixel);
        }
    }

    private static void put(ArrayNode json, AffineTransform transform) {
        double[] matrix = new double[6];
        transform.getMatrix(matrix);
        DoubleStream.of(matrix).forEach(json::add);
    }
}
