package org.octgrader.eval.study;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import org.octgrader.labels.LabelRow;
import org.octgrader.labels.LabelTable;

/** Collects the warnings of one study as it is computed. */
final class Warnings {
    private final List<StudyWarning> warnings = new ArrayList<>();

    void add(LabelTable table, String problem) {
        warnings.add(new StudyWarning(table.source(), problem, List.of()));
    }

    /** Adds a warning unless no row has the problem. */
    void add(LabelTable table, String problem, List<LabelRow> rows) {
        if (!rows.isEmpty()) {
            List<LabelRow> inOrder = rows.stream()
                    .sorted(Comparator.comparingInt(LabelRow::line))
                    .toList();
            warnings.add(new StudyWarning(table.source(), problem, inOrder));
        }
    }

    List<StudyWarning> list() {
        return List.copyOf(warnings);
    }
}
