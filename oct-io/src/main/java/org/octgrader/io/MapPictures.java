package org.octgrader.io;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import org.octgrader.io.maps.ColourScale;
import org.octgrader.io.maps.MapFigure;
import org.octgrader.io.maps.MapView;
import org.octgrader.measurement.Change;
import org.octgrader.measurement.EnFaceMap;
import org.octgrader.measurement.EtdrsZone;
import org.octgrader.measurement.Figures;
import org.octgrader.measurement.FundusPoint;
import org.octgrader.measurement.Measurements;
import org.octgrader.scan.Laterality;

/**
 * Writes an en-face map as a PNG with a title, the ETDRS grid, a colour bar and a scale bar. A file that exists is
 * replaced. Thread-safe.
 */
public final class MapPictures {
    private MapPictures() {}

    /**
     * Writes the first map of a kind.
     *
     * @throws IllegalArgumentException if the scan has none; the message says why
     */
    public static void write(Measurements measured, EnFaceMap.Kind kind, Path file) throws IOException {
        String reason = measured.maps().isEmpty()
                ? measured.figures().thicknessUm(EtdrsZone.C0).reason().orElse("none was made")
                : "no biomarker was located";
        EnFaceMap map = measured.map(kind)
                .orElseThrow(() -> new IllegalArgumentException("There is no " + kind + " map: " + reason));
        write(measured, map, file);
    }

    /** Writes one of {@link Measurements#maps()}. */
    public static void write(Measurements measured, EnFaceMap map, Path file) throws IOException {
        write(map.title(), map, ColourScale.of(map), measured.figures(), measured.centre(), measured.eye(), file);
    }

    /** Writes one of {@link Change#maps()}. */
    public static void write(Change change, EnFaceMap map, Path file) throws IOException {
        write(
                map.title() + ", later less earlier",
                map,
                ColourScale.ofDifference(map),
                change.difference(),
                change.centre(),
                change.eye(),
                file);
    }

    private static void write(
            String name,
            EnFaceMap map,
            ColourScale scale,
            Figures figures,
            FundusPoint centre,
            Optional<Laterality> eye,
            Path file)
            throws IOException {
        String title = name
                + eye.map(side -> side == Laterality.OD ? ", right eye" : ", left eye")
                        .orElse("");
        List<MapView.Caption> captions = map.kind() == EnFaceMap.Kind.THICKNESS
                ? MapView.captions(figures.thicknessUm(), centre, eye)
                : List.of();
        Files.write(file, MapView.png(new MapFigure(title, map, scale, centre, captions).draw()));
    }
}
