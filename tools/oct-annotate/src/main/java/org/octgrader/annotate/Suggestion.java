package org.octgrader.annotate;

import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import org.octgrader.grading.BScanGrade;
import org.octgrader.grading.Biomarker;
import org.octgrader.quality.Ungradable;

/**
 * What the model says of a B-scan.
 *
 * @param probabilities by label; a label that the model does not assess has no entry
 * @param present the lesions that it calls present
 * @param ungradable why it assessed nothing, where that is so
 */
record Suggestion(
        Map<Biomarker, Double> probabilities,
        List<Biomarker> present,
        @Nullable String ungradable) {
    static Suggestion of(BScanGrade grade) {
        Map<Biomarker, Double> probabilities = new EnumMap<>(Biomarker.class);
        grade.findings()
                .forEach((label, finding) -> finding.probability().ifPresent(value -> probabilities.put(label, value)));
        return new Suggestion(
                probabilities,
                Biomarker.LESIONS.stream()
                        .filter(lesion -> grade.finding(lesion).isPresent())
                        .toList(),
                grade.ungradable().map(Ungradable::description).orElse(null));
    }
}
