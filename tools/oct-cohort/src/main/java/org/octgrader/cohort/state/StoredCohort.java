package org.octgrader.cohort.state;

import java.io.IOException;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.time.LocalDate;
import java.util.List;
import java.util.Optional;
import java.util.OptionalInt;
import org.jdbi.v3.core.Handle;
import org.jdbi.v3.core.result.ResultIterable;
import org.octgrader.cohort.archive.ScanItem;
import org.octgrader.cohort.privacy.Pseudonyms;
import org.octgrader.cohort.report.CohortSource;
import org.octgrader.cohort.scan.CohortScan;
import org.octgrader.cohort.scan.Failure;
import org.octgrader.cohort.scan.Placement;
import org.octgrader.cohort.scan.ScanFigures;
import org.octgrader.cohort.scan.Subject;
import org.octgrader.errors.InputException;
import org.octgrader.grading.Label;
import org.octgrader.io.OctFiles;
import org.octgrader.measurement.Figures;
import org.octgrader.result.GradedScan;
import org.octgrader.result.Grader;
import org.octgrader.result.Grading;
import org.octgrader.scan.Laterality;
import org.octgrader.scan.OctVolume;

/** Reads back the results of the files that are in this run's plan, as they are now. Not thread-safe. */
public final class StoredCohort implements CohortSource {
    private static final String SHARED_ID = "the patient id is used with several dates of birth";

    private final Handle database;
    private final Pseudonyms pseudonyms;
    private final String settings;
    private final boolean pseudonymous;

    // Scans are read again for their reports, on its threads.
    private final Grader grader;
    private final String shownName;

    private record Stored(Grading grading, Optional<ScanFigures> measured) {}

    private record Stated(int series, Subject subject) {}

    /**
     * Reads under the same settings as the {@link Plan}, with pseudonyms or with the real ids and paths. The scans are
     * placed anew in every run, so that correcting the manifest costs no grading.
     */
    public StoredCohort(CohortState state, String settings, boolean pseudonymous, Grader grader) {
        this.grader = grader;
        this.settings = settings;
        this.pseudonymous = pseudonymous;
        database = state.database;
        pseudonyms = state.pseudonyms();
        shownName = pseudonymous ? "plan.file" : "plan.name";
        database.useTransaction(unused -> {
            database.select("SELECT file FROM plan WHERE current")
                    .mapTo(String.class)
                    .forEach(this::place);
            database.execute(
                    "UPDATE placed SET obstacles = ? WHERE obstacles = '' AND patient IN"
                            + " (SELECT patient FROM placed GROUP BY patient HAVING count(DISTINCT birth) > 1)",
                    SHARED_ID);
        });
    }

    @Override
    public List<Label> labels() {
        return database.select("SELECT result FROM scans WHERE settings = ? LIMIT 1", settings)
                .mapTo(byte[].class)
                .findFirst()
                .map(packed -> ResultStore.unpack(packed).biomarkers().labels())
                .orElse(List.of());
    }

    @Override
    public Optional<Figures> anyFigures() {
        return database.select("SELECT figures FROM measured WHERE settings = ? LIMIT 1", settings)
                .mapTo(String.class)
                .findFirst()
                .map(json -> ScanFigures.parse(json).figures());
    }

    @Override
    public void forEachScan(Visitor<CohortScan> visitor) throws IOException {
        String patient = pseudonymous ? "patient" : "coalesce(aliases.value, patient)";
        visitAll(
                database.select("SELECT " + patient
                                + " AS patient, plan.file, series, birth, eye, date, obstacles, line, "
                                + shownName + " AS image FROM placed JOIN plan USING (file)"
                                + " LEFT JOIN aliases ON pseudonym = placed.patient"
                                + " ORDER BY 1 NULLS LAST, eye, date, image, series")
                        .map((row, context) -> scan(row)),
                visitor);
    }

    @Override
    public void forEachFailure(Visitor<Failure> visitor) throws IOException {
        visitAll(
                database.select("SELECT " + shownName + " AS image, series, problem, remedy,"
                                + " (SELECT min(line) FROM listings WHERE file = failures.file"
                                + " AND coalesce(series = failures.series, TRUE)) AS line"
                                + " FROM failures JOIN plan USING (file) ORDER BY line, image, series")
                        .map((row, context) -> new Failure(
                                row.getString("image"),
                                whole(row, "series"),
                                row.getString("problem"),
                                row.getString("remedy"),
                                whole(row, "line"))),
                visitor);
    }

    @Override
    public Original original(CohortScan scan) {
        int series = scan.grading().series();
        return database.select(
                        "SELECT * FROM plan JOIN files USING (file) WHERE " + shownName + " = ? AND settings = ?",
                        scan.image(),
                        settings)
                .map((row, context) -> {
                    ScanItem item = Plan.item(row);
                    String stamp = row.getString("stamp");
                    String version = row.getString("file") + row.getString("content") + settings + series;
                    return new Original(pseudonyms.digest("version", version), () -> readAgain(item, stamp, series));
                })
                .first();
    }

    private Optional<OctVolume> readAgain(ScanItem item, String stamp, int series) {
        try {
            return new Fingerprints(pseudonyms).stamp(item).equals(stamp)
                    ? Optional.of(
                            grader.runOnThreads(() -> OctFiles.open(item.path()).read(series)))
                    : Optional.empty();
        } catch (InputException | OutOfMemoryError e) {
            return Optional.empty(); // Its result still stands, and its report says that it has no pictures.
        }
    }

    private void place(String file) {
        List<Stated> all = database.select(
                        "SELECT series, patient, birth, eye, date FROM scans WHERE file = ? AND settings = ?",
                        file,
                        settings)
                .map((row, context) -> new Stated(row.getInt("series"), subject(row)))
                .list();
        List<Placement.Listing> listings = database.select("SELECT *, NULL AS birth FROM listings WHERE file = ?", file)
                .map((row, context) -> new Placement.Listing(
                        row.getInt("line"), whole(row, "series"), subject(row), row.getBoolean("broken_id")))
                .list();
        List<Subject> subjects = all.stream().map(Stated::subject).toList();
        for (Stated stated : all) {
            Placement placement = Placement.of(stated.series(), stated.subject(), subjects, listings);
            Subject subject = placement.subject();
            database.execute(
                    "INSERT INTO placed VALUES (?, ?, ?, ?, ?, ?, ?, ?)",
                    file,
                    stated.series(),
                    subject.patient(),
                    subject.birth(),
                    subject.eye(),
                    subject.date().map(LocalDate::toString),
                    String.join("\n", placement.obstacles()),
                    placement.manifestRow());
        }
    }

    // The result is fetched row by row, so that sorting moves no results.
    private CohortScan scan(ResultSet row) throws SQLException {
        Stored stored = database.select(
                        "SELECT result, figures FROM scans LEFT JOIN measured USING (file, settings, series)"
                                + " WHERE file = ? AND settings = ? AND series = ?",
                        row.getString("file"),
                        settings,
                        row.getInt("series"))
                .map((own, context) -> new Stored(
                        ResultStore.unpack(own.getBytes("result")),
                        Optional.ofNullable(own.getString("figures")).map(ScanFigures::parse)))
                .one();
        return new CohortScan(
                new GradedScan(row.getString("image"), stored.grading()),
                new Placement(subject(row), row.getString("obstacles").lines().toList(), whole(row, "line")),
                stored.measured());
    }

    private static <T> void visitAll(ResultIterable<T> rows, Visitor<T> visitor) throws IOException {
        rows.useIterator(each -> {
            while (each.hasNext()) {
                visitor.visit(each.next());
            }
        });
    }

    private static Subject subject(ResultSet row) throws SQLException {
        return new Subject(
                Optional.ofNullable(row.getString("patient")),
                Optional.ofNullable(row.getString("birth")),
                Optional.ofNullable(row.getString("eye")).map(Laterality::valueOf),
                Optional.ofNullable(row.getString("date")).map(LocalDate::parse));
    }

    private static OptionalInt whole(ResultSet row, String column) throws SQLException {
        return row.getObject(column) == null ? OptionalInt.empty() : OptionalInt.of(row.getInt(column));
    }
}
