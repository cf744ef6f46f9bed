package org.octgrader.measurement;

import java.util.List;
import java.util.Optional;
import java.util.stream.Collectors;
import org.octgrader.scan.Laterality;

/**
 * Everything that was measured in one scan. It holds no patient details. Immutable.
 *
 * @param series the volume's position in its file, from 0
 * @param eye the eye, where it is known
 * @param bScans the boundaries of each B-scan, in the volume's order
 * @param fovea the fovea, where it was found
 * @param centredOn what the grid is centred on: the scan where that was asked for, or no fovea was found
 * @param figures the numbers; each says why where it was not measured
 * @param maps the en-face maps; empty unless the scan is a raster of known spacing
 * @param warnings what was wrong with the file, and what limits the figures
 */
public record Measurements(
        int series,
        Optional<Laterality> eye,
        List<Boundaries> bScans,
        Optional<FundusPoint> fovea,
        GridCentre centredOn,
        Figures figures,
        List<EnFaceMap> maps,
        List<String> warnings) {
    /** Copies the lists. */
    public Measurements {
        if (centredOn == GridCentre.FOVEA && fovea.isEmpty()) {
            throw new IllegalArgumentException("The grid cannot be centred on a fovea that was not found");
        }
        bScans = List.copyOf(bScans);
        maps = List.copyOf(maps);
        warnings = List.copyOf(warnings);
    }

    /** Returns where the grid is centred. */
    public FundusPoint centre() {
        return centredOn == GridCentre.FOVEA ? fovea.orElseThrow() : FundusPoint.ORIGIN;
    }

    /** Returns the first map of a kind. */
    public Optional<EnFaceMap> map(EnFaceMap.Kind kind) {
        return maps.stream().filter(map -> map.kind() == kind).findFirst();
    }

    /** Returns the map of a biomarker, by its label, where that was assessed. */
    public Optional<EnFaceMap> lesionMap(String label) {
        return maps.stream()
                .filter(map ->
                        map.kind() == EnFaceMap.Kind.LESION && map.title().equals(label))
                .findFirst();
    }

    /** Returns who drew a boundary in the B-scans that have it: the file, this library, both or neither. */
    public List<Boundaries.Source> sources(Layer layer) {
        return bScans.stream()
                .flatMap(lines -> lines.source(layer).stream())
                .distinct()
                .sorted()
                .toList();
    }

    @Override
    public String toString() {
        String grid = centredOn == GridCentre.FOVEA ? "the fovea, at " + centre() : "the scan";
        return (maps.isEmpty() ? "" : "Grid centred on " + grid + "\n")
                + figures
                + warnings.stream().map(warning -> "\nWarning: " + warning).collect(Collectors.joining());
    }
}
