package org.octgrader.cohort.state;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.net.URI;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.time.LocalDate;
import java.util.Optional;
import java.util.Set;
import org.jdbi.v3.core.Handle;
import org.octgrader.cohort.archive.FolderScans;
import org.octgrader.cohort.archive.Manifest;
import org.octgrader.cohort.archive.ScanItem;
import org.octgrader.cohort.archive.Tree;
import org.octgrader.cohort.privacy.Alias;
import org.octgrader.errors.InputException;

/** The files of this run, and which of them still need grading. It is kept on disk, not in memory. Not thread-safe. */
public final class Plan {
    private final CohortState state;
    private final Handle database;
    private final String settings;
    private final Fingerprints fingerprints;
    private long unrelatedFiles;

    private Plan(CohortState state, String settings) {
        this.state = state;
        this.settings = settings;
        database = state.database;
        fingerprints = new Fingerprints(state.pseudonyms());
    }

    /**
     * Lists the scans of a folder or a manifest.
     *
     * @param settings names everything but the scan on which a result depends
     * @param each whether the pictures of a folder are graded apart
     */
    public static Plan of(Path source, CohortState state, String settings, boolean each) throws IOException {
        Plan plan = new Plan(state, settings);
        state.database.useTransaction(unused -> {
            if (Files.isDirectory(source)) {
                FolderScans scans = new FolderScans(Tree.under(source), each);
                scans.tree().forEachFolder(folder -> plan.unrelatedFiles += scans.find(folder, plan::add));
            } else {
                Manifest.forEachRow(source, plan::add);
            }
        });
        if (plan.size() > 0) {
            new ArchiveCheck(state).claim(source);
        }
        state.writeAliases();
        return plan;
    }

    /** Returns how many files of the archive belong to no scan. */
    public long unrelatedFiles() {
        return unrelatedFiles;
    }

    /** Returns how many files and folders there are to read, done or not. */
    public long size() {
        return state.number("SELECT count(*) FROM plan");
    }

    /** Returns how many of them are not known to be done. */
    public long pending() {
        return state.number("SELECT count(*) FROM plan WHERE NOT current");
    }

    /**
     * Returns the pending task that follows a file's; the first follows the empty text. In the order of pseudonyms the
     * files are shuffled, so the pace so far is a fair sample of the pace to come.
     */
    public Optional<Task> after(String file) {
        return database.select("SELECT * FROM plan WHERE file > ? AND NOT current ORDER BY file LIMIT 1", file)
                .map((row, context) -> task(row))
                .findFirst();
    }

    static ScanItem item(ResultSet row) throws SQLException {
        return new ScanItem(
                row.getString("name"), Path.of(URI.create(row.getString("uri"))), row.getString("why_apart"));
    }

    private Task task(ResultSet row) throws SQLException {
        String file = row.getString("file");
        Optional<String> content = database.select(
                        "SELECT content FROM files WHERE file = ? AND settings = ?", file, settings)
                .mapTo(String.class)
                .findFirst();
        Set<Integer> done = database.select("SELECT series FROM scans WHERE file = ? AND settings = ?", file, settings)
                .mapTo(Integer.class)
                .set();
        return new Task(file, item(row), content, done, fingerprints);
    }

    private void add(Manifest.Row row) {
        Optional<String> patient =
                row.patient().flatMap(state.pseudonyms()::patient).map(this::remember);
        database.execute(
                "INSERT INTO listings VALUES (?, ?, ?, ?, ?, ?, ?)",
                add(row.item()),
                row.line(),
                row.series(),
                patient,
                row.brokenId(),
                row.eye(),
                row.date().map(LocalDate::toString));
    }

    private String add(ScanItem item) {
        String file = remember(state.pseudonyms().file(item.name()));
        database.execute(
                "INSERT OR IGNORE INTO plan VALUES (?, ?, ?, ?, ?)",
                file,
                item.name(),
                item.path().toUri().toString(),
                item.whyApart(),
                isDone(file, item));
        return file;
    }

    private boolean isDone(String file, ScanItem item) {
        Optional<String> stamp = database.select(
                        "SELECT stamp FROM files WHERE file = ? AND settings = ? AND series_count > 0 AND series_count ="
                                + " (SELECT count(*) FROM scans WHERE file = files.file AND settings = files.settings)",
                        file,
                        settings)
                .mapTo(String.class)
                .findFirst();
        try {
            return stamp.isPresent() && stamp.get().equals(fingerprints.stamp(item));
        } catch (InputException e) {
            return false; // Its task reports that.
        }
    }

    private String remember(Alias alias) {
        try {
            return state.remember(alias);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }
}
