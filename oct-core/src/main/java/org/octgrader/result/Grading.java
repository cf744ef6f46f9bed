package org.octgrader.result;

import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.octgrader.grading.VolumeBiomarkers;
import org.octgrader.staging.Staging;

/**
 * Everything that a grader says about one volume or one B-scan. It holds no pixels and no patient details. Immutable.
 *
 * @param series the volume's position in its file, from 0
 * @param biomarkers the biomarkers of each B-scan
 * @param staging the stage; {@code INDETERMINATE} for a lone B-scan that could be graded
 * @param warnings what was wrong with the file, and where the scan differs from what the bundle was trained on
 * @param provenance what produced this result
 */
public record Grading(
        int series, VolumeBiomarkers biomarkers, Staging staging, List<String> warnings, Provenance provenance) {
    /** Copies the list. */
    public Grading {
        warnings = List.copyOf(warnings);
    }

    /** Returns the names of the biomarkers and the volume findings that were not assessed, each once. */
    public List<String> notAssessed() {
        // DRUSEN names both; where a B-scan's drusen were assessed, listing it would deny that.
        Stream<String> volumeOnly = staging.notAssessed().stream()
                .filter(finding ->
                        !finding.name().equals(finding.biomarkers().get(0).name()))
                .map(Enum::name);
        return Stream.concat(biomarkers.notAssessed().stream().map(Enum::name), volumeOnly)
                .toList();
    }

    @Override
    public String toString() {
        return "Stage: " + staging + "\nBiomarkers: " + biomarkers
                + warnings.stream().map(warning -> "\nWarning: " + warning).collect(Collectors.joining());
    }
}
