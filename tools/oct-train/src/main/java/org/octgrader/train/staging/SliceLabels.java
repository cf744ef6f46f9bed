package org.octgrader.train.staging;

import java.util.Arrays;
import java.util.List;
import java.util.stream.Stream;
import org.octgrader.grading.Biomarker;
import org.octgrader.staging.StageFinding;
import org.octgrader.train.biomarkers.BiomarkerTraining;
import org.octgrader.train.data.Example;

/** A B-scan's stage findings: its own column where it has one, and otherwise its biomarkers. */
final class SliceLabels {
    static final List<StageFinding> FINDINGS = List.of(StageFinding.values());
    static final List<String> NAMES = FINDINGS.stream().map(Enum::name).toList();

    /** The columns to read for B-scans. */
    static final List<String> COLUMNS =
            Stream.concat(BiomarkerTraining.LABELS.stream(), NAMES.stream()).toList();

    private SliceLabels() {}

    static int index(StageFinding finding) {
        return FINDINGS.indexOf(finding);
    }

    static List<Float> of(Example example) {
        return FINDINGS.stream().map(finding -> of(example, finding)).toList();
    }

    static float of(Example example, StageFinding finding) {
        float own = example.label(Biomarker.ALL.size() + index(finding));
        return Float.isNaN(own) ? any(finding.biomarkers().stream().map(sign -> example.label(sign))) : own;
    }

    /** Returns 1 if any label is 1, and otherwise the least certain of them. */
    static float any(Stream<Float> labels) {
        Float[] all = labels.toArray(Float[]::new);
        return Arrays.asList(all).contains(1f) ? 1 : Arrays.stream(all).reduce(0f, Math::max);
    }
}
