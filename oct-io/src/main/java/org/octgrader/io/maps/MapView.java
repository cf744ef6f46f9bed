package org.octgrader.io.maps;

import java.awt.geom.AffineTransform;
import java.awt.geom.Rectangle2D;
import java.awt.image.BufferedImage;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import javax.imageio.ImageWriter;
import javax.imageio.stream.ImageOutputStream;
import javax.imageio.stream.MemoryCacheImageOutputStream;
import org.octgrader.io.codec.ImageWriters;
import org.octgrader.measurement.EtdrsZone;
import org.octgrader.measurement.FundusPoint;
import org.octgrader.measurement.Quantity;
import org.octgrader.measurement.RasterLayout;
import org.octgrader.scan.Laterality;

/** What the report and the stand-alone figure share: where a map and its numbers go, in millimetres on the fundus. */
public final class MapView {
    private static final double GRID_RADIUS_MM = 3;
    private static final double MARGIN_MM = 0.2;

    /** A number, and the place of its middle. */
    public record Caption(FundusPoint place, String text) {}

    private MapView() {}

    /** Returns what takes the pixels of {@link ColourScale#paint} to the fundus. */
    public static AffineTransform placing(RasterLayout layout) {
        FundusPoint corner = layout.place(-0.5, -0.5);
        FundusPoint column = layout.columnStep();
        FundusPoint line = layout.lineStep();
        return new AffineTransform(column.x(), column.y(), line.x(), line.y(), corner.x(), corner.y());
    }

    /** Returns a square that holds the raster and the grid. */
    public static Rectangle2D frame(RasterLayout layout, FundusPoint centre) {
        Rectangle2D both = placing(layout)
                .createTransformedShape(new Rectangle2D.Double(0, 0, layout.columns(), layout.lines()))
                .getBounds2D();
        both.add(centre.x() - GRID_RADIUS_MM, centre.y() - GRID_RADIUS_MM);
        both.add(centre.x() + GRID_RADIUS_MM, centre.y() + GRID_RADIUS_MM);
        double side = Math.max(both.getWidth(), both.getHeight()) + 2 * MARGIN_MM;
        return new Rectangle2D.Double(both.getCenterX() - side / 2, both.getCenterY() - side / 2, side, side);
    }

    /** Returns the whole micrometres of each zone that was measured, in its middle. */
    public static List<Caption> captions(Map<EtdrsZone, Quantity> zones, FundusPoint centre, Optional<Laterality> eye) {
        int nasal = eye.orElse(Laterality.OD) == Laterality.OD ? 1 : -1;
        return zones.entrySet().stream()
                .filter(zone -> zone.getValue().isMeasured())
                .map(zone -> {
                    FundusPoint offset = middle(zone.getKey());
                    return new Caption(
                            new FundusPoint(centre.x() + nasal * offset.x(), centre.y() + offset.y()),
                            Long.toString(Math.round(zone.getValue().value().orElseThrow())));
                })
                .toList();
    }

    /** Encodes in memory, because ImageIO's default stream would pass the pixels through a temporary file. */
    public static byte[] png(BufferedImage picture) {
        ByteArrayOutputStream bytes = new ByteArrayOutputStream();
        try (ImageOutputStream stream = new MemoryCacheImageOutputStream(bytes)) {
            ImageWriter writer = ImageWriters.jdk("png", stream);
            writer.write(picture);
            writer.dispose();
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
        return bytes.toByteArray();
    }

    /** In a right eye. */
    private static FundusPoint middle(EtdrsZone zone) {
        return switch (zone) {
            case C0 -> FundusPoint.ORIGIN;
            case N1 -> new FundusPoint(1, 0);
            case N2 -> new FundusPoint(2.25, 0);
            case S1 -> new FundusPoint(0, -1);
            case S2 -> new FundusPoint(0, -2.25);
            case T1 -> new FundusPoint(-1, 0);
            case T2 -> new FundusPoint(-2.25, 0);
            case I1 -> new FundusPoint(0, 1);
            case I2 -> new FundusPoint(0, 2.25);
        };
    }
}
