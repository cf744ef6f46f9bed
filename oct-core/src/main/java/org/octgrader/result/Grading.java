package org.octgrader.result;

import com.fasterxml.jackson.annotation.JsonValue;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.octgrader.grading.Label;
import org.octgrader.grading.VolumeBiomarkers;
import org.octgrader.notice.Notice;
import org.octgrader.notice.NoticeCode;
import org.octgrader.scan.Region;
import org.octgrader.staging.Staging;

/**
 * Everything that a grader says about one volume or one B-scan. It holds no pixels and no patient details. Jackson
 * writes it as the documented JSON, with an empty {@code image}. Immutable.
 *
 * @param series the volume's position in its file, from 0
 * @param biomarkers the biomarkers of each B-scan
 * @param staging the stage; {@code INDETERMINATE} for a lone B-scan that could be graded
 * @param notices the warnings with their codes: what was wrong with the file, and where the scan differs from what the bundle was trained on
 * @param provenance what produced this result
 * @param region the part of the stored pictures that was graded, where that is not all of them
 */
public record Grading(
        int series,
        VolumeBiomarkers biomarkers,
        Staging staging,
        List<Notice> notices,
        Provenance provenance,
        Optional<Region> region) {
    /** Copies the list. */
    public Grading {
        notices = List.copyOf(notices);
    }

    /** Makes the result of whole pictures, with warnings that are known in words only, as in a result of format 1. */
    public Grading(
            int series, VolumeBiomarkers biomarkers, Staging staging, List<String> warnings, Provenance provenance) {
        this(
                series,
                biomarkers,
                staging,
                warnings.stream()
                        .map(text -> new Notice(NoticeCode.OTHER_WARNING, text))
                        .toList(),
                provenance,
                Optional.empty());
    }

    /** Returns the text of each of the {@link #notices()}. */
    public List<String> warnings() {
        return notices.stream().map(Notice::text).toList();
    }

    /** Returns the names of the biomarkers and the volume findings that were not assessed, each once. */
    public List<String> notAssessed() {
        // DRUSEN names both; where a B-scan's drusen were assessed, listing it would deny that.
        Stream<String> volumeOnly = staging.notAssessed().stream()
                .filter(finding ->
                        !finding.name().equals(finding.biomarkers().get(0).name()))
                .map(Enum::name);
        return Stream.concat(biomarkers.notAssessed().stream().map(Label::name), volumeOnly)
                .toList();
    }

    @JsonValue
    Map<String, Object> toJson() {
        return new GradedScan("", this).toJson();
    }

    @Override
    public String toString() {
        return "Stage: " + staging + "\nBiomarkers: " + biomarkers
                + warnings().stream().map(warning -> "\nWarning: " + warning).collect(Collectors.joining());
    }
}
