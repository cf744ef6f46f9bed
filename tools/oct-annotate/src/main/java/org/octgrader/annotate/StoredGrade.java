package org.octgrader.annotate;

import java.math.BigDecimal;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.stream.Stream;
import org.octgrader.labels.ImageKey;
import org.octgrader.labels.LabelRow;
import org.octgrader.labels.LabelTable;

/**
 * One grade, with what a label table says of it.
 *
 * @param file the number that stands for the scan's file: that of the first volume in it
 * @param bScan empty for a whole volume
 */
record StoredGrade(
        int volume,
        int file,
        int series,
        OptionalInt bScan,
        int patient,
        String grader,
        List<String> labels,
        long milliseconds,
        boolean assisted) {
    private static final String SECONDS = "seconds";
    private static final List<String> COLUMNS = Stream.of(Protocol.B_SCAN, Protocol.VOLUME)
            .flatMap(protocol -> protocol.columns().stream())
            .distinct()
            .toList();

    static List<StoredGrade> all(Database database) {
        return database.list(
                (row, context) -> new StoredGrade(
                        row.getInt("id"),
                        row.getInt("file"),
                        row.getInt("number"),
                        row.getBoolean("whole") ? OptionalInt.empty() : OptionalInt.of(row.getInt("position")),
                        row.getInt("patient"),
                        row.getString("name"),
                        Protocol.decode(row.getString("labels")),
                        row.getLong("duration"),
                        row.getBoolean("assisted")),
                """
                WITH placed AS MATERIALIZED (SELECT volume, number, min(volume) OVER (PARTITION BY path) AS file FROM location)
                SELECT volume.id, coalesce(file, volume.id) AS file, number, position, whole, patient, name, labels, duration, assisted
                FROM task JOIN grader ON grader.id = task.grader JOIN item ON item.id = task.item
                  JOIN volume ON volume.id = item.volume LEFT JOIN placed ON placed.volume = volume.id
                WHERE state = 'graded' ORDER BY volume.id, position, grader.id""");
    }

    /** Returns a table in which scans and patients are numbers, as file names often hold a patient's name. */
    static LabelTable table(String name, Stream<StoredGrade> grades) {
        return new LabelTable(name, COLUMNS, grades.map(StoredGrade::row).toList());
    }

    /** Returns the scan's path from the exported tables. */
    String image() {
        return String.format(Locale.ROOT, "%s/%04d", ScanLinks.FOLDER, file);
    }

    private LabelRow row() {
        boolean gradable = !labels.contains(Protocol.UNGRADABLE);
        Map<String, Double> values = new HashMap<>();
        if (gradable) {
            Protocol.of(bScan.isEmpty())
                    .columns()
                    .forEach(label -> values.put(label, labels.contains(label) ? 1.0 : 0.0));
        }
        Map<String, String> notes = new HashMap<>();
        notes.put(LabelRow.GRADABLE, Boolean.toString(gradable));
        notes.put(SECONDS, BigDecimal.valueOf(milliseconds, 3).toPlainString());
        if (assisted) {
            notes.put("assisted_grader", grader);
        }
        // A grader study refuses a row with no grader, so an assisted grade cannot get into one by a slip of the file
        // name.
        Optional<String> independent = assisted ? Optional.empty() : Optional.of(grader);
        return new LabelRow(
                0,
                new ImageKey(image(), OptionalInt.of(series), bScan),
                Optional.of("P" + patient),
                OptionalInt.empty(),
                independent,
                values,
                notes);
    }
}
