package org.octgrader.annotate.study;

import java.util.List;
import org.jspecify.annotations.Nullable;
import org.octgrader.annotate.storage.Database;
import org.octgrader.annotate.storage.Settings;

/** Counts what has been graded and what is left. Thread-safe. */
public final class Progress {
    private static final int PROBLEMS_SHOWN = 100;

    /**
     * The study as a whole. Its counts cover the scans that are in the folder now, and were not taken out.
     *
     * @param assumedPatients the scans whose patient was taken from their folder or file name
     * @param done the grades given, but no more for an item than it needs
     * @param unranked the B-scans that the model has yet to rank
     * @param excluded the scans that were taken out
     */
    public record Totals(
            long scans,
            long bScans,
            long patients,
            long assumedPatients,
            long done,
            long needed,
            long unranked,
            long unreadable,
            long excluded) {}

    /** {@code token} is null for a grader whose link was revoked; {@code lastSaved} is in milliseconds since 1970, or 0. */
    public record GraderRow(
            int id,
            String name,
            Role role,
            @Nullable String token,
            int bScans,
            int volumes,
            int assisted,
            double meanSeconds,
            long lastSaved) {}

    /** A grader's count of grades, and of saves with the tab that made the last, by which another tab sees that it is behind. */
    public record Tally(long graded, long saves, String tab) {}

    private final Database database;
    private final Settings settings;

    Progress(Database database, Settings settings) {
        this.database = database;
        this.settings = settings;
    }

    public Totals totals() {
        int wanted = settings.gradersPerScan();
        return database.list(Totals.class, """
                        SELECT count(*) AS scans, total(bscans) AS bscans, count(DISTINCT patient) AS patients,
                          total(patient_from = 'folder') AS assumed_patients,
                          (SELECT total(min(grades, ?)) FROM (SELECT count(*) AS grades FROM task JOIN item ON item.id = task.item
                            WHERE state = 'graded' AND NOT tie_break AND item.volume IN (SELECT id FROM active_volume)
                            GROUP BY task.item)) AS done,
                          ? * total(bscans + (bscans > 1)) AS needed,
                          (SELECT count(*) FROM item
                            WHERE certainty IS NULL AND NOT whole AND volume IN (SELECT id FROM active_volume)) AS unranked,
                          (SELECT count(problem) FROM source) AS unreadable,
                          (SELECT count(*) FROM volume WHERE excluded) AS excluded
                        FROM active_volume""", wanted, wanted).get(0);
    }

    /** Returns how many graders must be added before every item can have its grades. Those of former graders count. */
    public long gradersMissing() {
        String active = "SELECT id FROM grader WHERE token IS NOT NULL AND role = 'GRADER'";
        long tooFew = settings.gradersPerScan() - database.number("SELECT count(*) FROM (" + active + ")");
        if (tooFew <= 0) {
            return 0;
        }
        return database.number("""
                SELECT max(0, coalesce(max(? - (
                    SELECT count(*) FROM task WHERE task.item = item.id AND +state = 'graded' AND NOT tie_break AND grader NOT IN (%s))), 0))
                FROM item WHERE volume IN (SELECT id FROM active_volume)""".formatted(active), tooFew);
    }

    public Tally tally(int grader) {
        return database.list(Tally.class, """
                        SELECT (SELECT count(*) FROM task WHERE state = 'graded' AND task.grader = grader.id) AS graded, saves, tab
                        FROM grader WHERE id = ?""", grader).get(0);
    }

    public List<GraderRow> graders() {
        return database.list(GraderRow.class, """
                SELECT grader.id, name, role, token, total(NOT whole) AS bscans, total(whole) AS volumes, total(assisted) AS assisted,
                  coalesce(avg(duration) FILTER (WHERE NOT whole), 0) / 1000 AS mean_seconds, coalesce(max(touched), 0) AS last_saved
                FROM grader LEFT JOIN task ON task.grader = grader.id AND state = 'graded' LEFT JOIN item ON item.id = task.item
                GROUP BY grader.id ORDER BY grader.id""");
    }

    public List<String> problems() {
        return database.list(
                (row, context) -> row.getString(1),
                "SELECT problem FROM source WHERE problem IS NOT NULL ORDER BY path LIMIT ?",
                PROBLEMS_SHOWN);
    }
}
