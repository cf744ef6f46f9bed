package org.octgrader.cohort.state;

import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.io.UncheckedIOException;
import java.nio.charset.StandardCharsets;
import java.time.LocalDate;
import java.util.zip.DeflaterOutputStream;
import java.util.zip.InflaterInputStream;
import org.jdbi.v3.core.Handle;
import org.octgrader.cohort.privacy.Alias;
import org.octgrader.cohort.scan.CohortScan;
import org.octgrader.cohort.scan.Failure;
import org.octgrader.cohort.scan.Subject;
import org.octgrader.io.Results;
import org.octgrader.result.GradedScan;
import org.octgrader.result.Grading;

/**
 * Stores each file's results in one transaction. Results under other settings stay beside them, unused. Failures last
 * for this run only, so that the next one tries again. Not thread-safe.
 */
public final class ResultStore {
    private final CohortState state;
    private final Handle database;
    private final String settings;
    private long graded;
    private long changed;
    private long underOtherSettings;

    /** Stores under the same settings as the {@link Plan}. */
    public ResultStore(CohortState state, String settings) {
        this.state = state;
        this.settings = settings;
        database = state.database;
    }

    /** Stores what a task found. */
    public void store(Task.Outcome outcome) throws IOException {
        for (Alias patient : outcome.result().patients()) {
            state.remember(patient);
        }
        state.writeAliases();
        database.useTransaction(unused -> {
            // A file that cannot be read today keeps its old results for another day, but they are not reported.
            if (outcome.version().isPresent()) {
                store(outcome, outcome.version().get());
            }
            for (Failure failure : outcome.result().failures()) {
                database.execute(
                        "INSERT INTO failures VALUES (?, ?, ?, ?)",
                        outcome.file(),
                        failure.series(),
                        failure.problem(),
                        failure.remedy());
            }
        });
    }

    /** Returns how many scans this run has graded. */
    public long graded() {
        return graded;
    }

    /** Returns how many of those had been graded before, from a file that has changed since. */
    public long changed() {
        return changed;
    }

    /** Returns how many of those had been graded before with another bundle or other options only. */
    public long underOtherSettings() {
        return underOtherSettings;
    }

    static Grading unpack(byte[] packed) {
        try (InputStream json = new InflaterInputStream(new ByteArrayInputStream(packed))) {
            return Results.fromJson(new String(json.readAllBytes(), StandardCharsets.UTF_8))
                    .grading();
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    private void store(Task.Outcome outcome, Task.Version version) throws IOException {
        String file = outcome.file();
        int count = outcome.result().graded().size();
        graded += count;
        if (version.changed()) {
            changed += count;
            database.execute("DELETE FROM scans WHERE file = ? AND settings = ?", file, settings);
        } else if (state.number("SELECT count(*) FROM files WHERE file = ? AND settings != ?", file, settings) > 0) {
            underOtherSettings += count;
        }
        database.execute(
                "INSERT OR REPLACE INTO files VALUES (?, ?, ?, ?, ?)",
                file,
                settings,
                version.stamp(),
                version.content(),
                outcome.result().series());
        for (CohortScan scan : outcome.result().graded()) {
            Subject subject = scan.subject();
            database.execute(
                    "INSERT INTO scans VALUES (?, ?, ?, ?, ?, ?, ?, ?)",
                    file,
                    settings,
                    scan.grading().series(),
                    subject.patient(),
                    subject.birth(),
                    subject.eye(),
                    subject.date().map(LocalDate::toString),
                    pack(scan.result()));
            scan.measured()
                    .ifPresent(measured -> database.execute(
                            "INSERT OR REPLACE INTO measured VALUES (?, ?, ?, ?)",
                            file,
                            settings,
                            scan.grading().series(),
                            measured.json()));
        }
        database.execute("UPDATE plan SET current = 1 WHERE file = ?", file);
    }

    private static byte[] pack(GradedScan scan) throws IOException {
        ByteArrayOutputStream packed = new ByteArrayOutputStream();
        try (OutputStream json = new DeflaterOutputStream(packed)) {
            json.write(Results.toJson(scan).getBytes(StandardCharsets.UTF_8));
        }
        return packed.toByteArray();
    }
}
