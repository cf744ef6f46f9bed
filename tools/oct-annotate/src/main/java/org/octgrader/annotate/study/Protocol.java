package org.octgrader.annotate.study;

import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import org.octgrader.annotate.storage.Refusal;

/**
 * What a grader can say of a B-scan or of a whole volume. Immutable.
 *
 * @param labels in the order of the page; "can't grade" comes last
 * @param clear the label that means none of the others
 * @param extents whether the grader is asked where each lesion lies
 */
public record Protocol(List<ProtocolLabel> labels, String clear, boolean extents) {
    /** Returns the codes that are columns of a label table. */
    List<String> columns() {
        return labels.stream()
                .map(ProtocolLabel::code)
                .filter(code -> !code.equals(ProtocolLabel.UNGRADABLE))
                .toList();
    }

    /** Returns an answer in the one form in which it is stored, and refuses one that is empty or contradicts itself. */
    Answer checked(Answer answer) {
        Set<String> codes = new HashSet<>(answer.labels());
        List<ProtocolLabel> chosen =
                labels.stream().filter(label -> codes.contains(label.code())).toList();
        if (chosen.isEmpty() || chosen.size() != codes.size()) {
            throw Refusal.invalid("A grade is one or more of " + columns() + ", or " + ProtocolLabel.UNGRADABLE + ".");
        }
        for (ProtocolLabel label : chosen) {
            if (label.alone() && chosen.size() > 1) {
                throw Refusal.invalid(label.code() + " cannot go with another label.");
            }
            if (label.implies() != null && !codes.contains(label.implies())) {
                throw Refusal.invalid(label.code() + " needs " + label.implies() + " too.");
            }
        }
        List<ProtocolLabel> lesions =
                chosen.stream().filter(label -> !label.alone()).toList();
        for (LesionRange extent : answer.extents()) {
            if (lesions.stream().noneMatch(lesion -> lesion.code().equals(extent.label()))
                    || !(0 <= extent.from() && extent.from() < extent.to() && extent.to() <= 1)) {
                throw Refusal.invalid("An extent belongs to a marked lesion, and lies within the B-scan.");
            }
        }
        return new Answer(
                chosen.stream().map(ProtocolLabel::code).toList(),
                lesions.stream()
                        .flatMap(lesion -> placeOf(lesion, answer).stream())
                        .toList());
    }

    // Training takes the columns outside a lesion's ranges as free of it, so those of fluid must take in the cysts.
    private List<LesionRange> placeOf(ProtocolLabel lesion, Answer answer) {
        List<LesionRange> ranges = new ArrayList<>(answer.extentsOf(lesion.code()));
        if (!ranges.isEmpty()) {
            labels.stream()
                    .filter(other -> lesion.code().equals(other.implies()))
                    .forEach(other -> ranges.addAll(answer.extentsOf(other.code())));
        }
        return LesionRange.merged(lesion.code(), ranges);
    }
}
