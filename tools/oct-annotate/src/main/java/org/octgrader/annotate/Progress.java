package org.octgrader.annotate;

import java.util.List;
import org.jspecify.annotations.Nullable;

/** Counts what has been graded and what is left. Thread-safe. */
final class Progress {
    private static final int ROWS_SHOWN = 100;

    /**
     * The study as a whole. Its counts cover the scans that are in the folder now.
     *
     * @param done the grades given, but no more for an item than it needs
     * @param assumedPatients the scans whose patient was taken from their folder or file name
     * @param unranked the B-scans that the model has yet to rank
     */
    record Totals(
            long scans,
            long bScans,
            long patients,
            long assumedPatients,
            long done,
            long needed,
            long unranked,
            long unreadable) {}

    /** {@code token} is null for a grader who was removed; {@code lastSaved} is in milliseconds since 1970, or 0. */
    record GraderRow(
            int id,
            String name,
            @Nullable String token,
            int bScans,
            int volumes,
            int assisted,
            double meanSeconds,
            long lastSaved) {}

    /** {@code path} is null for a scan that has left the folder. */
    record ScanRow(
            int id,
            @Nullable String path,
            int series,
            int copies,
            int bScans,
            int patient,
            String patientFrom,
            int grades,
            @Nullable String warnings) {}

    private final Database database;
    private final Settings settings;

    Progress(Database database, Settings settings) {
        this.database = database;
        this.settings = settings;
    }

    Totals totals() {
        int wanted = settings.gradersPerScan();
        return database.list(
                        (row, context) -> new Totals(
                                row.getLong(1),
                                row.getLong(2),
                                row.getLong(3),
                                row.getLong(4),
                                row.getLong(5),
                                row.getLong(6) * wanted,
                                row.getLong(7),
                                row.getLong(8)),
                        """
                        SELECT count(*), sum(bscans), count(DISTINCT patient), sum(patient_from = 'folder'),
                          (SELECT sum(min(grades, ?)) FROM (SELECT count(*) AS grades FROM task JOIN item ON item.id = task.item
                            WHERE state = 'graded' AND item.volume IN (SELECT volume FROM series) GROUP BY task.item)),
                          sum(bscans + (bscans > 1)),
                          (SELECT count(*) FROM item WHERE certainty IS NULL AND NOT whole AND volume IN (SELECT volume FROM series)),
                          (SELECT count(problem) FROM source)
                        FROM volume WHERE id IN (SELECT volume FROM series)""",
                        wanted)
                .get(0);
    }

    long gradedBy(int grader) {
        return database.number("SELECT count(*) FROM task WHERE state = 'graded' AND grader = ?", grader);
    }

    List<GraderRow> graders() {
        return database.list(
                (row, context) -> new GraderRow(
                        row.getInt(1),
                        row.getString(2),
                        row.getString(3),
                        row.getInt(4),
                        row.getInt(5),
                        row.getInt(6),
                        row.getDouble(7) / 1000,
                        row.getLong(8)),
                """
                SELECT grader.id, name, token, sum(NOT whole), sum(whole), sum(assisted),
                  avg(duration) FILTER (WHERE NOT whole), max(touched)
                FROM grader LEFT JOIN task ON task.grader = grader.id AND state = 'graded' LEFT JOIN item ON item.id = task.item
                GROUP BY grader.id ORDER BY grader.id""");
    }

    /** Returns the first scans whose path holds the text, or whose number it is. */
    List<ScanRow> scans(String search) {
        return database.list(
                (row, context) -> new ScanRow(
                        row.getInt(1),
                        row.getString(2),
                        row.getInt(3),
                        row.getInt(4),
                        row.getInt(5),
                        row.getInt(6),
                        row.getString(7),
                        row.getInt(8),
                        row.getString(9)),
                """
                SELECT * FROM (SELECT id, (SELECT path FROM location WHERE volume = v.id) AS path,
                    (SELECT number FROM location WHERE volume = v.id), (SELECT count(*) FROM series WHERE volume = v.id),
                    bscans, patient, patient_from,
                    (SELECT count(*) FROM item CROSS JOIN task ON task.item = item.id WHERE volume = v.id AND +state = 'graded') AS grades,
                    (SELECT warnings FROM location WHERE volume = v.id)
                  FROM volume v)
                WHERE (instr(lower(coalesce(path, '')), lower(?)) OR id = ?) AND (path IS NOT NULL OR grades > 0) ORDER BY id LIMIT ?""",
                search,
                search,
                ROWS_SHOWN);
    }

    List<String> problems() {
        return database.list(
                (row, context) -> row.getString(1),
                "SELECT problem FROM source WHERE problem IS NOT NULL ORDER BY path LIMIT ?",
                ROWS_SHOWN);
    }
}
