package org.octgrader.grading;

import java.util.Map;
import java.util.Optional;
import org.octgrader.scan.GreyImage;

/**
 * Where a model found each lesion in one B-scan, as {@link ActivationMap#draw drawn} pictures. The map of a lesion that
 * is absent is black. Immutable.
 *
 * @param maps the map of each assessed label
 */
public record ActivationMaps(Map<Label, GreyImage> maps) {
    /** Copies the map. */
    public ActivationMaps {
        maps = Map.copyOf(maps);
    }

    /** Returns a label's map, or nothing where it is not assessed. */
    public Optional<GreyImage> of(Label label) {
        return Optional.ofNullable(maps.get(label));
    }
}
