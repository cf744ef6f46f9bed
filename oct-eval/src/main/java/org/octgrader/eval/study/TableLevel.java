package org.octgrader.eval.study;

import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;
import org.octgrader.errors.UnsupportedInputException;
import org.octgrader.grading.Biomarker;
import org.octgrader.labels.LabelRow;
import org.octgrader.labels.LabelTable;
import org.octgrader.staging.StageFinding;

/** Keeps rows for volumes apart from rows for B-scans, whose DRUSEN column is shared but must not be pooled. */
final class TableLevel {
    static final List<String> BIOMARKERS =
            Biomarker.ALL.stream().map(Biomarker::name).toList();
    static final List<String> FINDINGS =
            Arrays.stream(StageFinding.values()).map(StageFinding::name).toList();

    private static final List<String> VOLUME_ONLY =
            FINDINGS.stream().filter(finding -> !BIOMARKERS.contains(finding)).toList();

    private TableLevel() {}

    /** Returns the rows and labels of one level, or the whole of a table that has only one. */
    static LabelTable select(LabelTable table, boolean volumes, Warnings warnings) {
        if (volumes
                && table.rows().stream().allMatch(row -> row.key().bScan().isPresent())
                && !table.rows().isEmpty()) {
            throw new UnsupportedInputException(
                    table.source(),
                    "has rows for B-scans, and none for a whole volume",
                    "Give what 'oct grade' wrote with --volume-csv or --json, and grades with an empty bscan");
        }
        if (!volumes && Collections.disjoint(VOLUME_ONLY, table.labels())) {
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
                .filter(label -> volumes ? FINDINGS.contains(label) : !VOLUME_ONLY.contains(label))
                .toList();
        return new LabelTable(table.source(), labels, kept, table.noteColumns());
    }

    private static boolean isVolume(LabelRow row, Set<String> withBScans) {
        Set<String> given = row.values().keySet();
        // A lone picture has no bscan either. It is told by its biomarkers, or by having no finding of a volume.
        return row.key().bScan().isEmpty()
                && given.stream().filter(BIOMARKERS::contains).allMatch(FINDINGS::contains)
                && (withBScans.contains(row.key().image()) || !Collections.disjoint(VOLUME_ONLY, given));
    }

    private static boolean hasValues(List<LabelRow> rows) {
        return rows.stream().anyMatch(row -> !row.values().isEmpty());
    }
}
