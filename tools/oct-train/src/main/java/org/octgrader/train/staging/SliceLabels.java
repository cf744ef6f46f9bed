package org.octgrader.train.staging;

import java.util.List;
import java.util.stream.Stream;
import org.octgrader.grading.Biomarker;
import org.octgrader.staging.StageFinding;
import org.octgrader.train.data.Places;

/** A B-scan's stage findings: its own column where it has one, and otherwise its biomarkers. */
final class SliceLabels {
    static final List<StageFinding> FINDINGS = List.of(StageFinding.values());
    static final List<String> NAMES = FINDINGS.stream().map(Enum::name).toList();

    /** The columns to read for B-scans. */
    static final List<String> COLUMNS = Stream.concat(Biomarker.ALL.stream().map(Enum::name), NAMES.stream())
            .distinct()
            .toList();

    private SliceLabels() {}

    static int index(StageFinding finding) {
        return FINDINGS.indexOf(finding);
    }

    /** Returns the value of each finding, from those of the {@link #COLUMNS}. */
    static List<Float> of(List<Float> columns) {
        return FINDINGS.stream().map(finding -> of(columns, finding)).toList();
    }

    static float of(List<Float> columns, StageFinding finding) {
        float own = columns.get(COLUMNS.indexOf(finding.name()));
        return Float.isNaN(own) ? any(finding.biomarkers().stream().map(sign -> of(columns, sign))) : own;
    }

    static float of(List<Float> columns, Biomarker biomarker) {
        return columns.get(COLUMNS.indexOf(biomarker.name()));
    }

    /** A volume has a lesion if any of its slices does, and is normal if all of them are. */
    static List<Float> ofVolume(List<List<Float>> slices) {
        return FINDINGS.stream()
                .map(finding -> {
                    Stream<Float> values = slices.stream().map(labels -> labels.get(index(finding)));
                    return finding == StageFinding.NORMAL ? 1 - any(values.map(value -> 1 - value)) : any(values);
                })
                .toList();
    }

    private static float any(Stream<Float> labels) {
        return labels.reduce(0f, Places::either);
    }
}
