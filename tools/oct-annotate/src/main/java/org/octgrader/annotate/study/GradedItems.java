package org.octgrader.annotate.study;

import java.sql.ResultSet;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalInt;
import org.octgrader.annotate.storage.Database;
import org.octgrader.annotate.storage.ScanLinks;
import org.octgrader.annotate.storage.Settings;
import org.octgrader.labels.ImageKey;

/** Reads the graded items of a study, in the order of scans and B-scans. Scans that were taken out are left out. Thread-safe. */
final class GradedItems {
    // "file" is the number that stands for a scan's file in the tables: that of the first volume in it.
    private static final String GRADES = """
            WITH placed AS MATERIALIZED (SELECT volume, number, min(volume) OVER (PARTITION BY path) AS file FROM location)
            SELECT item, item.volume, coalesce(file, item.volume) AS file, number, position, whole, patient,
              name, labels, extents, duration, assisted, tie_break
            FROM item JOIN task ON task.item = item.id JOIN grader ON grader.id = task.grader
              JOIN volume ON volume.id = item.volume LEFT JOIN placed ON placed.volume = item.volume
            WHERE +state = 'graded' AND NOT excluded
            """;
    private static final String ORDER = " ORDER BY item.volume, position, tie_break, grader.id";

    private record Row(int item, int volume, ImageKey key, int patient, Grade grade) {}

    private final Database database;
    private final Settings settings;
    private final Protocols protocols;

    GradedItems(Database database, Settings settings, Protocols protocols) {
        this.database = database;
        this.settings = settings;
        this.protocols = protocols;
    }

    List<GradedItem> all() {
        return select("");
    }

    /** Returns those that can be shown, and whose graders differ or that have a final answer. */
    List<GradedItem> contested() {
        return select("""
                AND placed.volume IS NOT NULL AND item.id IN (
                  SELECT item FROM task WHERE +state = 'graded' GROUP BY item HAVING min(labels) != max(labels)
                  UNION SELECT item FROM final_answer WHERE labels != '')""");
    }

    Optional<GradedItem> get(int item) {
        return select("AND item.id = ?", item).stream().findFirst();
    }

    private List<GradedItem> select(String condition, Object... arguments) {
        int wanted = settings.gradersPerScan();
        Map<Integer, List<Row>> byItem = new LinkedHashMap<>();
        Map<Integer, Answer> finalAnswers = new HashMap<>();
        database.run(sql -> {
            sql.select(GRADES + condition + ORDER, arguments)
                    .map((row, context) -> read(row))
                    .forEach(row -> byItem.computeIfAbsent(row.item(), item -> new ArrayList<>())
                            .add(row));
            sql.select("SELECT * FROM final_answer WHERE labels != ''")
                    .map((row, context) -> Map.entry(row.getInt("item"), Answer.of(row)))
                    .forEach(entry -> finalAnswers.put(entry.getKey(), entry.getValue()));
        });
        return byItem.values().stream()
                .map(rows -> {
                    Row first = rows.get(0);
                    List<Grade> grades = rows.stream().map(Row::grade).toList();
                    return new GradedItem(
                            first.item(),
                            first.volume(),
                            first.key(),
                            first.patient(),
                            protocols.of(first.key().bScan().isEmpty()),
                            grades,
                            grades.stream().filter(grade -> !grade.tieBreak()).count() >= wanted,
                            Optional.ofNullable(finalAnswers.get(first.item())));
                })
                .toList();
    }

    private static Row read(ResultSet row) throws SQLException {
        ImageKey key = new ImageKey(
                ScanLinks.pathOf(row.getInt("file")),
                OptionalInt.of(row.getInt("number")),
                row.getBoolean("whole") ? OptionalInt.empty() : OptionalInt.of(row.getInt("position")));
        Grade grade = new Grade(
                row.getString("name"),
                Answer.of(row),
                row.getLong("duration"),
                row.getBoolean("assisted"),
                row.getBoolean("tie_break"));
        return new Row(row.getInt("item"), row.getInt("volume"), key, row.getInt("patient"), grade);
    }
}
