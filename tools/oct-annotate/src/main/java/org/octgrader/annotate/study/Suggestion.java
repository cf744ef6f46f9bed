package org.octgrader.annotate.study;

import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import org.octgrader.grading.BScanGrade;
import org.octgrader.grading.Finding;
import org.octgrader.grading.Label;
import org.octgrader.quality.Ungradable;

/**
 * What the model says of a B-scan, for the labels that the study asks for.
 *
 * @param probabilities by label; a label that the model does not assess has no entry
 * @param present the lesions that it calls present
 * @param extents where it sees them, if the study asks for extents
 * @param ungradable why it assessed nothing, where that is so
 */
public record Suggestion(
        Map<String, Double> probabilities,
        List<String> present,
        List<LesionRange> extents,
        @Nullable String ungradable) {
    static Suggestion of(BScanGrade grade, Protocol protocol) {
        Map<String, Double> probabilities = new LinkedHashMap<>();
        List<String> present = new ArrayList<>();
        List<LesionRange> extents = new ArrayList<>();
        for (Label label : grade.labels()) {
            String code = label.name();
            Finding finding = grade.finding(label);
            if (!protocol.columns().contains(code)) {
                continue;
            }
            finding.probability().ifPresent(value -> probabilities.put(code, value));
            if (finding.isPresent() && !code.equals(protocol.clear())) {
                present.add(code);
                if (protocol.extents()) {
                    finding.extents()
                            .orElse(List.of())
                            .forEach(range -> extents.add(new LesionRange(code, range.from(), range.to())));
                }
            }
        }
        return new Suggestion(
                probabilities,
                present,
                extents,
                grade.ungradable().map(Ungradable::description).orElse(null));
    }
}
