package org.octgrader.cohort.state;

import java.io.IOException;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.time.LocalDate;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalInt;
import org.octgrader.cohort.archive.ScanItem;
import org.octgrader.cohort.report.CohortSource;
import org.octgrader.cohort.report.Thumbnails;
import org.octgrader.cohort.scan.CohortScan;
import org.octgrader.cohort.scan.Failure;
import org.octgrader.cohort.scan.Placement;
import org.octgrader.cohort.scan.Subject;
import org.octgrader.errors.InputException;
import org.octgrader.io.OctFile;
import org.octgrader.io.OctFiles;
import org.octgrader.result.GradedScan;
import org.octgrader.result.Grading;
import org.octgrader.scan.BScan;
import org.octgrader.scan.Laterality;

/** Reads back the results of the files that are in this run's plan, as they are now. Not thread-safe. */
public final class StoredCohort implements CohortSource {
    private static final String SHARED_ID = "the patient id is used with several dates of birth";

    private final Database database;
    private final Fingerprints fingerprints;
    private final String settings;
    private final boolean pseudonymous;
    private final String shownName;

    private record Stated(int series, Subject subject) {}

    private record Original(String file, String stamp, String content, ScanItem item) {}

    /** Reads under the same settings as the {@link Plan}, with pseudonyms or with the real ids and paths. */
    public StoredCohort(CohortState state, String settings, boolean pseudonymous) {
        this.settings = settings;
        this.pseudonymous = pseudonymous;
        database = state.database;
        fingerprints = new Fingerprints(state.pseudonyms());
        shownName = pseudonymous ? "plan.file" : "plan.name";
    }

    @Override
    public void forEachScan(Visitor<CohortScan> visitor) throws IOException {
        // Placed anew in every run, so that correcting the manifest costs no grading.
        database.atomically(() -> {
            database.forEach("SELECT file FROM plan WHERE current", row -> place(row.getString(1)));
            database.update(
                    "UPDATE placed SET obstacles = ? WHERE obstacles = '' AND patient IN"
                            + " (SELECT patient FROM placed GROUP BY patient HAVING count(DISTINCT birth) > 1)",
                    SHARED_ID);
        });
        String patient = pseudonymous ? "patient" : "coalesce(aliases.value, patient)";
        database.forEach(
                "SELECT plan.file, series, birth, eye, date, obstacles, " + shownName + " AS image, " + patient
                        + " AS patient FROM placed JOIN plan USING (file) LEFT JOIN aliases ON pseudonym = placed.patient"
                        + " ORDER BY 8 NULLS LAST, eye, date, image, series",
                row -> visitor.visit(scan(row)));
    }

    @Override
    public void forEachFailure(Visitor<Failure> visitor) {
        database.forEach(
                "SELECT " + shownName + ", series, problem, remedy FROM failures JOIN plan USING (file) ORDER BY 1, 2",
                row -> visitor.visit(new Failure(row.getString(1), series(row), row.getString(3), row.getString(4))));
    }

    @Override
    public Map<Integer, byte[]> pictures(String image, int series, List<Integer> bScans) {
        Original original = database.list(
                        "SELECT * FROM plan JOIN files USING (file) WHERE " + shownName + " = ? AND settings = ?",
                        row -> new Original(
                                row.getString("file"),
                                row.getString("stamp"),
                                row.getString("content"),
                                Plan.item(row)),
                        image,
                        settings)
                .get(0);
        if (!storedPictures(original, series).keySet().containsAll(bScans)) {
            List<BScan> read = readAgain(original, series, bScans);
            for (int i = 0; i < read.size(); i++) {
                database.update(
                        "INSERT OR IGNORE INTO pictures VALUES (?, ?, ?, ?, ?)",
                        original.file(),
                        original.content(),
                        series,
                        bScans.get(i),
                        Thumbnails.jpeg(read.get(i)));
            }
        }
        return storedPictures(original, series);
    }

    private List<BScan> readAgain(Original original, int series, List<Integer> bScans) {
        try {
            if (!fingerprints.stamp(original.item()).equals(original.stamp())) {
                return List.of();
            }
            OctFile file = OctFiles.open(original.item().path());
            // A B-scan that was left out as damaged has moved the later ones, and only decoding all tells by how much.
            int graded = grading(original.file(), series).biomarkers().bScans().size();
            return graded == file.series().get(series).bScans()
                    ? file.readBScans(series, bScans)
                    : bScans.stream().map(file.read(series).bScans()::get).toList();
        } catch (InputException e) {
            return List.of(); // Gone since it was graded; the queue still names the B-scans.
        }
    }

    private Map<Integer, byte[]> storedPictures(Original original, int series) {
        Map<Integer, byte[]> pictures = new HashMap<>();
        database.forEach(
                "SELECT bscan, jpeg FROM pictures WHERE file = ? AND content = ? AND series = ?",
                row -> pictures.put(row.getInt(1), row.getBytes(2)),
                original.file(),
                original.content(),
                series);
        return pictures;
    }

    private void place(String file) {
        List<Stated> all = database.list(
                "SELECT series, patient, birth, eye, date FROM scans WHERE file = ? AND settings = ?",
                row -> new Stated(row.getInt("series"), subject(row)),
                file,
                settings);
        List<Placement.Listing> listings = database.list(
                "SELECT *, NULL AS birth FROM listings WHERE file = ?",
                row -> new Placement.Listing(series(row), subject(row)),
                file);
        List<Subject> subjects = all.stream().map(Stated::subject).toList();
        for (Stated stated : all) {
            Placement placement = Placement.of(stated.series(), stated.subject(), subjects, listings);
            Subject subject = placement.subject();
            database.update(
                    "INSERT INTO placed VALUES (?, ?, ?, ?, ?, ?, ?)",
                    file,
                    stated.series(),
                    subject.patient(),
                    subject.birth(),
                    subject.eye(),
                    subject.date(),
                    String.join("\n", placement.obstacles()));
        }
    }

    private Grading grading(String file, int series) {
        return database.list(
                        "SELECT result FROM scans WHERE file = ? AND settings = ? AND series = ?",
                        stored -> ResultStore.unpack(stored.getBytes(1)),
                        file,
                        settings,
                        series)
                .get(0);
    }

    // Fetched row by row, so that sorting moves no results.
    private CohortScan scan(ResultSet row) throws SQLException {
        return new CohortScan(
                new GradedScan(row.getString("image"), grading(row.getString("file"), row.getInt("series"))),
                new Placement(subject(row), row.getString("obstacles").lines().toList()));
    }

    private static Subject subject(ResultSet row) throws SQLException {
        return new Subject(
                Optional.ofNullable(row.getString("patient")),
                Optional.ofNullable(row.getString("birth")),
                Optional.ofNullable(row.getString("eye")).map(Laterality::valueOf),
                Optional.ofNullable(row.getString("date")).map(LocalDate::parse));
    }

    private static OptionalInt series(ResultSet row) throws SQLException {
        return row.getObject("series") == null ? OptionalInt.empty() : OptionalInt.of(row.getInt("series"));
    }
}
