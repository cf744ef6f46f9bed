package org.octgrader.annotate.study;

import java.util.List;
import org.jspecify.annotations.Nullable;
import org.octgrader.annotate.storage.Database;
import org.octgrader.annotate.storage.Refusal;

/** The coordinator's list of scans, and the corrections made in it. Thread-safe. */
public final class ScanList {
    private static final int PAGE_SIZE = 25;
    private static final int LARGEST_PATIENT = 999_999_999;

    // A scan that has left the folder is listed only while it has grades.
    private static final String FOUND = """
            FROM volume v LEFT JOIN location ON location.volume = v.id LEFT JOIN source USING (path)
            WHERE (instr(lower(coalesce(name, '')), lower(?)) OR v.id = ?)
              AND (path IS NOT NULL OR EXISTS (SELECT 1 FROM item CROSS JOIN task ON task.item = item.id WHERE item.volume = v.id AND +state = 'graded'))
            """;

    /** {@code name} is null for a scan that has left the folder; {@code excluded} is true of one that was taken out. */
    public record Row(
            int id,
            @Nullable String name,
            int series,
            int copies,
            int bScans,
            int patient,
            String patientFrom,
            boolean excluded,
            int grades,
            @Nullable String warnings) {}

    /** One page of the scans that were found; {@code page} counts from 0. */
    public record Page(List<Row> rows, int page, int pages, int found) {}

    private final Database database;

    ScanList(Database database) {
        this.database = database;
    }

    /** Returns a page of the scans whose name holds the text, or whose number it is. Past the end, it is the last. */
    public Page find(String search, int wantedPage) {
        int found = (int) database.number("SELECT count(*) " + FOUND, search, search);
        int pages = Math.max(1, (found + PAGE_SIZE - 1) / PAGE_SIZE);
        int page = Math.max(0, Math.min(wantedPage, pages - 1));
        String columns = """
                SELECT v.id, name, coalesce(number, 0) AS series, (SELECT count(*) FROM series WHERE series.volume = v.id) AS copies,
                  bscans, patient, patient_from, excluded, warnings,
                  (SELECT count(*) FROM item CROSS JOIN task ON task.item = item.id WHERE item.volume = v.id AND +state = 'graded') AS grades
                """;
        List<Row> rows = database.list(
                Row.class,
                columns + FOUND + "ORDER BY v.id LIMIT ? OFFSET ?",
                search,
                search,
                PAGE_SIZE,
                page * PAGE_SIZE);
        return new Page(rows, page, pages, found);
    }

    public void setPatient(int scan, int patient) {
        if (patient < 1 || patient > LARGEST_PATIENT) {
            throw Refusal.invalid("A patient is a whole number from 1 to " + LARGEST_PATIENT + ".");
        }
        update("patient = ?, patient_from = 'coordinator'", patient, scan);
    }

    /** Takes a scan out of the study, or puts it back with all its grades. */
    public void setExcluded(int scan, boolean excluded) {
        update("excluded = ?", excluded, scan);
    }

    public boolean isInStudy(int scan) {
        return database.number("SELECT count(*) FROM active_volume WHERE id = ?", scan) == 1;
    }

    /** Returns the B-scan that stands for a scan in the list. */
    public int middleBScan(int scan) {
        return database.numbers("SELECT bscans / 2 FROM volume WHERE id = ?", scan).stream()
                .findFirst()
                .orElseThrow(ScanList::noSuchScan);
    }

    private void update(String change, Object value, int scan) {
        if (database.update("UPDATE volume SET " + change + " WHERE id = ?", value, scan) == 0) {
            throw noSuchScan();
        }
    }

    private static Refusal noSuchScan() {
        return new Refusal(Refusal.Kind.MISSING, "There is no such scan.");
    }
}
