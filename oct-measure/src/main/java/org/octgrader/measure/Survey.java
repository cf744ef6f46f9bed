package org.octgrader.measure;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;
import org.octgrader.grading.Biomarker;
import org.octgrader.grading.Finding;
import org.octgrader.grading.Label;
import org.octgrader.grading.VolumeBiomarkers;
import org.octgrader.measure.layers.Neighbours;
import org.octgrader.measure.maps.Drusen;
import org.octgrader.measure.maps.Fovea;
import org.octgrader.measure.maps.MapFigures;
import org.octgrader.measure.maps.Slabs;
import org.octgrader.measurement.Boundaries;
import org.octgrader.measurement.EnFaceMap;
import org.octgrader.measurement.Figures;
import org.octgrader.measurement.FundusPoint;
import org.octgrader.measurement.GridCentre;
import org.octgrader.measurement.Layer;
import org.octgrader.measurement.LesionFigures;
import org.octgrader.measurement.Measurements;
import org.octgrader.measurement.RasterLayout;
import org.octgrader.quality.BScanFinder;
import org.octgrader.scan.Distance;
import org.octgrader.scan.Laterality;
import org.octgrader.scan.OctVolume;
import org.octgrader.scan.Region;
import org.octgrader.scan.Spacing;

/** The measuring of one volume, from boundaries through maps to figures. Used once, on one thread. */
final class Survey {
    private static final double LEAST_COVERAGE = 0.85;
    private static final double SPARSE_MM = 0.2;

    /** In atrophy, a band this near Bruch's membrane is the bare membrane. */
    private static final double BARE_UM = 25;

    private interface Slab {
        float at(Slabs slabs, int column);
    }

    private final Measurer settings;
    private final OctVolume volume;
    private final @Nullable VolumeBiomarkers grades;
    private final Region region;
    private final Raster raster;
    private final List<Label> labels;
    private final List<String> warnings;

    Survey(Measurer settings, OctVolume volume, @Nullable VolumeBiomarkers grades) {
        this.settings = settings;
        this.volume = volume;
        this.grades = grades;
        region = BScanFinder.find(volume);
        raster = new Raster(volume, region, settings.first);
        labels = grades == null ? List.of() : Lesions.labels(grades);
        warnings = new ArrayList<>(volume.warnings());
    }

    Measurements measure() {
        List<Boundaries> boundaries = new Segmentation(settings, volume, grades, region).boundaries();
        long skipped = boundaries.stream()
                .filter(lines -> lines.source(Layer.ILM).isEmpty())
                .count();
        if (skipped > 0) {
            warnings.add(skipped + " of " + boundaries.size() + " B-scans are not gradable, and were not measured");
        }
        Optional<String> obstacle =
                skipped == boundaries.size() ? Optional.of("no B-scan is gradable") : raster.obstacle();
        if (obstacle.isEmpty()) {
            return measureRaster(boundaries);
        }
        Figures none = Figures.notMeasured(
                obstacle.get(), labels.stream().map(Label::name).toList());
        return new Measurements(
                volume.series(),
                volume.laterality(),
                boundaries,
                Optional.empty(),
                GridCentre.SCAN,
                none,
                List.of(),
                warnings);
    }

    private Measurements measureRaster(List<Boundaries> unchecked) {
        RasterLayout layout = raster.layout();
        double rowUm = 1000 * volume.spacing().depth().millimetres().orElseThrow();
        List<Boundaries> boundaries = Neighbours.reconcile(unchecked, layout, rowUm);
        List<Slabs> slabs = IntStream.range(0, boundaries.size())
                .mapToObj(index -> new Slabs(volume.bScans().get(index).image(), boundaries.get(index), rowUm))
                .toList();
        float[] thicknessUm = project(layout, slabs, Slabs::thicknessUm);
        Optional<FundusPoint> fovea = Fovea.find(layout, thicknessUm, project(layout, slabs, Slabs::innerGrey));
        GridCentre centredOn = fovea.isPresent() ? settings.centre : GridCentre.SCAN;
        if (centredOn != settings.centre) {
            warnings.add("no foveal pit was found, so the grid is centred on the scan");
        }
        warnOfSpacing(layout);
        float[] gapsUm = project(layout, slabs, Slabs::gapUm);
        Drusen.leaveOutDisc(layout, gapsUm, fovea.orElse(FundusPoint.ORIGIN), volume.laterality());

        EnFaceMap thickness = new EnFaceMap(EnFaceMap.Kind.THICKNESS, "Thickness", layout, thicknessUm);
        EnFaceMap drusen =
                new EnFaceMap(EnFaceMap.Kind.DRUSEN, "Drusen height", layout, Drusen.heights(layout, gapsUm));
        List<EnFaceMap> maps = new ArrayList<>(List.of(
                thickness,
                drusen,
                new EnFaceMap(
                        EnFaceMap.Kind.LIGHT_BELOW_RPE,
                        "Light below the RPE",
                        layout,
                        project(layout, slabs, Slabs::lightBelow)),
                new EnFaceMap(
                        EnFaceMap.Kind.SHADOWS, "Vessel shadows", layout, project(layout, slabs, Slabs::shadows))));
        MapFigures reader = new MapFigures(
                centredOn == GridCentre.FOVEA ? fovea.orElseThrow() : FundusPoint.ORIGIN, LEAST_COVERAGE);
        Figures figures = new Figures(
                reader.zones(thickness, volume.laterality().orElse(Laterality.OD), raster::whyUnplaced),
                reader.drusen(drusen),
                lesions(layout, reader, fovea, maps));
        return new Measurements(
                volume.series(),
                volume.laterality(),
                withoutLostRpe(boundaries, rowUm),
                fovea,
                centredOn,
                figures,
                maps,
                warnings);
    }

    /** Returns the figures of each biomarker, and adds its map to the others. */
    private List<LesionFigures> lesions(
            RasterLayout layout, MapFigures reader, Optional<FundusPoint> fovea, List<EnFaceMap> maps) {
        if (grades == null) {
            return List.of();
        }
        List<LesionFigures> figures = new ArrayList<>();
        List<String> cutOff = new ArrayList<>();
        for (Label label : labels) {
            Optional<String> obstacle = Lesions.obstacle(grades, label);
            if (obstacle.isPresent()) {
                figures.add(LesionFigures.notMeasured(label.name(), obstacle.get()));
                continue;
            }
            EnFaceMap map = Lesions.map(grades, label, layout, region, volume.width());
            maps.add(map);
            figures.add(reader.lesion(map, fovea));
            if (Lesions.isCutOff(map)) {
                cutOff.add(label.name());
            }
        }
        if (!cutOff.isEmpty()) {
            warnings.add("these reach the edge of what was graded, and may be larger: " + String.join(", ", cutOff));
        }
        return figures;
    }

    private List<Boundaries> withoutLostRpe(List<Boundaries> boundaries, double rowUm) {
        List<Boundaries> result = new ArrayList<>(boundaries);
        for (int index = 0; grades != null && index < boundaries.size(); index++) {
            Boundaries lines = boundaries.get(index);
            Finding atrophy = grades.bScans().get(index).finding(Biomarker.GA);
            if (lines.source(Layer.RPE).equals(Optional.of(Boundaries.Source.FOUND))) {
                float[] rpe = lines.toArray(Layer.RPE);
                float[] bm = lines.toArray(Layer.BM);
                for (int x = 0; x < rpe.length; x++) {
                    boolean bare = (bm[x] - rpe[x]) * rowUm < BARE_UM && Lesions.covers(atrophy, x, rpe.length);
                    rpe[x] = bare ? Float.NaN : rpe[x];
                }
                result.set(index, lines.with(Layer.RPE, Boundaries.Source.FOUND, rpe));
            }
        }
        return result;
    }

    private void warnOfSpacing(RasterLayout layout) {
        Spacing spacing = volume.spacing();
        if (List.of(
                        spacing.aScan().origin(),
                        spacing.depth().origin(),
                        spacing.bScan().origin())
                .contains(Distance.Origin.ASSUMED)) {
            warnings.add("the figures rest on the usual spacing of this device; state the true one with --spacing");
        }
        if (layout.lineMm() > SPARSE_MM) {
            warnings.add(String.format(
                    Locale.ROOT,
                    "the B-scans are %.2f mm apart, so small lesions can lie between them",
                    layout.lineMm()));
        }
    }

    private float[] project(RasterLayout layout, List<Slabs> slabs, Slab slab) {
        float[] values = new float[layout.columns() * layout.lines()];
        Arrays.fill(values, Float.NaN);
        for (int index = 0; index < slabs.size(); index++) {
            int start = layout.lineOfBScan().get(index) * layout.columns();
            for (int x = 0; x < layout.columns(); x++) {
                values[start + x] = slab.at(slabs.get(index), region.left() + x);
            }
        }
        return values;
    }
}
