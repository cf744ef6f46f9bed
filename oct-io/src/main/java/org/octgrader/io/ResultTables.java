package org.octgrader.io;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalInt;
import org.octgrader.grading.BScanGrade;
import org.octgrader.grading.Label;
import org.octgrader.io.results.ResultCsv;
import org.octgrader.io.results.VolumeRows;
import org.octgrader.labels.ImageKey;
import org.octgrader.labels.LabelRow;
import org.octgrader.labels.LabelTable;
import org.octgrader.result.GradedScan;

/** Turns results into the table of predictions that an evaluation takes, with no file between. Thread-safe. */
public final class ResultTables {
    private ResultTables() {}

    /** Returns a row for each B-scan, with the probabilities and calls that the results' CSV would hold. */
    public static LabelTable of(List<GradedScan> scans) {
        List<LabelRow> rows = new ArrayList<>();
        for (GradedScan scan : scans) {
            List<BScanGrade> grades = scan.grading().biomarkers().bScans();
            for (int index = 0; index < grades.size(); index++) {
                ImageKey key =
                        new ImageKey(scan.image(), OptionalInt.of(scan.grading().series()), OptionalInt.of(index));
                rows.add(row(rows.size() + 1, key, grades.get(index)));
            }
        }
        return new LabelTable(
                "the results",
                scans.stream()
                        .flatMap(scan -> scan.grading().biomarkers().labels().stream())
                        .distinct()
                        .map(Label::name)
                        .toList(),
                rows,
                List.of(LabelRow.GRADABLE, ResultCsv.PRESENT, ResultCsv.KERMANY_CLASS));
    }

    /** Returns a row for each volume, with what {@link Results#writeVolumeCsvRow} would write. */
    public static LabelTable ofVolumes(List<GradedScan> scans) {
        return VolumeRows.table(scans);
    }

    private static LabelRow row(int line, ImageKey key, BScanGrade grade) {
        Map<String, Double> values = new HashMap<>();
        for (Label label : grade.labels()) {
            grade.finding(label).probability().ifPresent(probability -> values.put(label.name(), probability));
        }
        Map<String, String> notes = new HashMap<>();
        notes.put(LabelRow.GRADABLE, String.valueOf(grade.isGradable()));
        notes.put(ResultCsv.PRESENT, ResultCsv.present(grade));
        notes.put(ResultCsv.KERMANY_CLASS, ResultCsv.kermanyClass(grade));
        notes.values().removeIf(String::isEmpty);
        return new LabelRow(line, key, Optional.empty(), OptionalInt.empty(), Optional.empty(), values, notes);
    }
}
