package org.octgrader.grading;

import java.util.Map;
import java.util.Optional;
import org.octgrader.scan.GreyImage;

/**
 * Where a model found each biomarker in one B-scan. A map has the B-scan's size, and runs from 0 (no evidence) to 255
 * (the strongest evidence in this B-scan), so it has a peak even where the biomarker is absent. It is coarse and
 * approximate, and no segmentation. Immutable.
 *
 * @param maps the map of each assessed biomarker
 */
public record ActivationMaps(Map<Biomarker, GreyImage> maps) {
    /** Copies the map. */
    public ActivationMaps {
        maps = Map.copyOf(maps);
    }

    /** Returns a biomarker's map, or nothing where it is not assessed. */
    public Optional<GreyImage> of(Biomarker biomarker) {
        return Optional.ofNullable(maps.get(biomarker));
    }
}
