package org.octgrader.cohort.state;

import java.io.Closeable;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import org.octgrader.cohort.archive.Tree;
import org.octgrader.cohort.privacy.Alias;
import org.octgrader.cohort.privacy.KeyFile;
import org.octgrader.cohort.privacy.Pseudonyms;
import org.octgrader.errors.MissingInputException;
import org.octgrader.errors.UnsupportedInputException;

/**
 * The database in a folder of results, with its key. What lasts in the database holds pseudonyms only; names are in
 * temporary tables, which SQLite keeps in a nameless file of the system's temporary folder. Not thread-safe.
 */
public final class CohortState implements Closeable {
    private static final int FORMAT_VERSION = 1;
    private static final int ALIASES_A_WRITE = 1000;
    private static final List<String> LASTING = List.of(
            "CREATE TABLE key_check (digest)",
            "CREATE TABLE files (file, settings, stamp, content, series_count, PRIMARY KEY (file, settings))",
            "CREATE TABLE scans (file, settings, series, patient, birth, eye, date, result,"
                    + " PRIMARY KEY (file, settings, series))",
            "CREATE TABLE pictures (file, content, series, bscan, jpeg, PRIMARY KEY (file, content, series, bscan))",
            "PRAGMA user_version = " + FORMAT_VERSION);
    private static final List<String> TEMPORARY = List.of(
            "aliases (pseudonym PRIMARY KEY, value)",
            "plan (file PRIMARY KEY, name, uri, why_apart, current)",
            "listings (file, line, series, patient, eye, date, PRIMARY KEY (file, line))",
            "failures (file, series, problem, remedy)",
            "placed (file, series, patient, birth, eye, date, obstacles)");

    final Database database;
    private final KeyFile key;
    private final List<Alias> unwritten = new ArrayList<>();

    private CohortState(Database database, KeyFile key) {
        this.database = database;
        this.key = key;
    }

    /** Opens the state in an existing folder, or starts it. The caller closes it. */
    public static CohortState open(Path folder, Path keyFile) throws IOException {
        Path file = folder.resolve(Tree.STATE_FILE);
        Database database = new Database(file);
        KeyFile key = null;
        try {
            long version = database.number("PRAGMA user_version");
            if (version > FORMAT_VERSION) {
                throw new UnsupportedInputException(
                        file.toString(), "was written by a newer OctGrader", "Upgrade, or grade into another folder");
            }
            if (version > 0 && !Files.exists(keyFile)) {
                throw new MissingInputException(
                        keyFile.toString(),
                        "does not exist, but the results in " + folder + " have a key",
                        "Name their key file with --key, or grade into another folder");
            }
            key = KeyFile.open(keyFile);
            CohortState state = new CohortState(database, key);
            state.prepare(version == 0, keyFile);
            return state;
        } catch (IOException | RuntimeException e) {
            database.close();
            if (key != null) {
                key.close();
            }
            throw e;
        }
    }

    /** Returns the pseudonyms under the cohort's key. */
    public Pseudonyms pseudonyms() {
        return key.pseudonyms();
    }

    @Override
    public void close() throws IOException {
        try (key) {
            database.close();
        }
    }

    /** Returns the pseudonym, and notes it for the look-up table. */
    String remember(Alias alias) throws IOException {
        if (isNew(alias)) {
            unwritten.add(alias);
            if (unwritten.size() >= ALIASES_A_WRITE) {
                writeAliases();
            }
        }
        return alias.pseudonym();
    }

    /** Must come before storing anything under a new pseudonym, which could otherwise never be looked up. */
    void writeAliases() throws IOException {
        key.add(unwritten);
        unwritten.clear();
    }

    private boolean isNew(Alias alias) {
        return database.update("INSERT OR IGNORE INTO aliases VALUES (?, ?)", alias.pseudonym(), alias.value()) > 0;
    }

    private void prepare(boolean isNew, Path keyFile) throws IOException {
        database.update("PRAGMA journal_mode = WAL");
        // A power cut may cost the last results, but cannot damage the file.
        database.update("PRAGMA synchronous = NORMAL");
        String check = pseudonyms().digest("check", "");
        database.atomically(() -> {
            if (isNew) {
                LASTING.forEach(database::update);
                database.update("INSERT INTO key_check VALUES (?)", check);
            }
            if (database.number("SELECT count(*) FROM key_check WHERE digest = ?", check) == 0) {
                throw new UnsupportedInputException(
                        keyFile.toString(),
                        "is not the key of the earlier results",
                        "Name their key file with --key, or grade into another folder");
            }
            TEMPORARY.forEach(table -> database.update("CREATE TEMP TABLE " + table));
            key.forEach(this::isNew);
        });
    }
}
