package org.octgrader.measure;

import java.util.List;
import java.util.Optional;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.octgrader.grading.VolumeBiomarkers;
import org.octgrader.host.SharedWork;
import org.octgrader.measure.layers.LayerFinder;
import org.octgrader.measurement.Boundaries;
import org.octgrader.measurement.Layer;
import org.octgrader.quality.Guard;
import org.octgrader.quality.RetinaBand;
import org.octgrader.scan.BScan;
import org.octgrader.scan.Boundary;
import org.octgrader.scan.OctVolume;
import org.octgrader.scan.Region;

/** Gives each gradable B-scan of a volume its boundaries: the file's own where it has them, and else found ones. */
final class Segmentation {
    private final Measurer settings;
    private final OctVolume volume;
    private final @Nullable VolumeBiomarkers grades;
    private final Region region;
    private final LayerFinder finder;

    Segmentation(Measurer settings, OctVolume volume, @Nullable VolumeBiomarkers grades, Region region) {
        this.settings = settings;
        this.volume = volume;
        this.grades = grades;
        this.region = region;
        finder = new LayerFinder(volume.bScans().stream().map(region::cut).toList());
    }

    List<Boundaries> boundaries() {
        return SharedWork.map(IntStream.range(0, volume.bScans().size()).boxed().toList(), this::boundaries);
    }

    private Boundaries boundaries(int index) {
        BScan bScan = volume.bScans().get(index);
        Boundaries result = Boundaries.none(bScan.width());
        RetinaBand band = RetinaBand.locate(region.cut(bScan.image()));
        if (grades == null
                ? Guard.check(volume, band).isPresent()
                : !grades.bScans().get(index).isGradable()) {
            return result;
        }
        boolean complete =
                Stream.of(Layer.values()).allMatch(layer -> stored(bScan, layer).isPresent());
        Boundaries found = complete ? result : finder.find(band);
        for (Layer layer : Layer.values()) {
            Optional<float[]> stored = stored(bScan, layer);
            result = stored.isPresent()
                    ? result.with(layer, Boundaries.Source.FILE, stored.get())
                    : result.with(layer, Boundaries.Source.FOUND, inPicture(found.toArray(layer)));
        }
        return result;
    }

    private Optional<float[]> stored(BScan bScan, Layer layer) {
        return bScan.boundary(layer.name())
                .map(Boundary::toArray)
                .filter(rows -> settings.usesFileBoundaries && rows.length == bScan.width())
                .map(rows -> {
                    for (int x = 0; x < rows.length; x++) {
                        rows[x] = rows[x] > 0 && rows[x] < bScan.height() ? rows[x] : Float.NaN;
                    }
                    return rows;
                });
    }

    private float[] inPicture(float[] inRegion) {
        float[] rows = new float[volume.width()];
        for (int x = 0; x < rows.length; x++) {
            rows[x] = x >= region.left() && x < region.right() ? inRegion[x - region.left()] + region.top() : Float.NaN;
        }
        return rows;
    }
}
