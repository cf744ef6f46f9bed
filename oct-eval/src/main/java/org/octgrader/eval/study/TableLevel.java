package org.octgrader.eval.study;

import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;
import org.octgrader.grading.Biomarker;
import org.octgrader.labels.LabelRow;
import org.octgrader.labels.LabelTable;
import org.octgrader.staging.StageFinding;

/** Keeps rows for volumes apart from rows for B-scans, whose DRUSEN column is shared but must not be pooled. */
final class TableLevel {
    static final List<String> BIOMARKERS =
            Biomarker.ALL.stream().map(Biomarker::name).toList();
    private static final List<String> FINDINGS =
            Arrays.stream(StageFinding.values()).map(StageFinding::name).toList();

    private TableLevel() {}

    /** Returns the rows and labels of one level, or the whole of a table that has only one. */
    static LabelTable select(LabelTable table, boolean volumes, Warnings warnings) {
        if (BIOMARKERS.containsAll(table.labels())) {
            return table;
        }
        Set<String> withBScans = table.rows().stream()
                .filter(row -> row.key().bScan().isPresent())
                .map(row -> row.key().image())
                .collect(Collectors.toSet());
        Map<Boolean, List<LabelRow>> byLevel =
                table.rows().stream().collect(Collectors.partitioningBy(row -> isVolume(row, withBScans)));
        List<LabelRow> kept = byLevel.getOrDefault(volumes, List.of());
        List<LabelRow> others = byLevel.getOrDefault(!volumes, List.of());
        if (!hasValues(kept) || !hasValues(others)) {
            return table;
        }
        warnings.add(table, "left out, as rows for volumes and for B-scans are studied apart", others);
        List<String> labels = table.labels().stream()
                .filter((volumes ? FINDINGS : BIOMARKERS)::contains)
                .toList();
        return new LabelTable(table.source(), labels, kept, table.noteColumns());
    }

    private static boolean isVolume(LabelRow row, Set<String> withBScans) {
        return row.key().bScan().isEmpty()
                && FINDINGS.containsAll(row.values().keySet())
                && (withBScans.contains(row.key().image())
                        || !BIOMARKERS.containsAll(row.values().keySet()));
    }

    private static boolean hasValues(List<LabelRow> rows) {
        return rows.stream().anyMatch(row -> !row.values().isEmpty());
    }
}
