package org.octgrader.cohort.state;

import static java.nio.file.StandardOpenOption.CREATE;
import static java.nio.file.StandardOpenOption.WRITE;

import java.io.IOException;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import org.jdbi.v3.core.Handle;
import org.jdbi.v3.core.JdbiException;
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
public final class CohortState {
    /** What a run does while the state is open. */
    public interface Work<T> {
        /** Does it. */
        T with(CohortState state) throws IOException;
    }

    private static final String LOCK_FILE = ".octgrader-lock";
    private static final int FORMAT_VERSION = 2;
    private static final int ALIASES_A_WRITE = 1000;

    // Format 1 also has a table of small review pictures. It is left as it is, and no longer used.
    private static final List<String> SINCE_FORMAT_1 = List.of(
            "CREATE TABLE key_check (digest)",
            "CREATE TABLE files (file, settings, stamp, content, series_count, PRIMARY KEY (file, settings))",
            "CREATE TABLE scans (file, settings, series, patient, birth, eye, date, result,"
                    + " PRIMARY KEY (file, settings, series))");
    private static final List<String> SINCE_FORMAT_2 = List.of(
            "CREATE TABLE source (digest)",
            "CREATE TABLE measured (file, settings, series, figures, PRIMARY KEY (file, settings, series))");
    private static final List<String> TEMPORARY = List.of(
            "aliases (pseudonym PRIMARY KEY, value)",
            "plan (file PRIMARY KEY, name, uri, why_apart, current)",
            "listings (file, line, series, patient, broken_id, eye, date, PRIMARY KEY (file, line))",
            "failures (file, series, problem, remedy)",
            "placed (file, series, patient, birth, eye, date, obstacles, line)");

    final Handle database;
    final Path folder;
    private final KeyFile key;
    private final List<Alias> unwritten = new ArrayList<>();

    private CohortState(Handle database, Path folder, KeyFile key) {
        this.database = database;
        this.folder = folder;
        this.key = key;
    }

    /** Opens the state in an existing folder, or starts it, and closes it when the work is done. */
    public static <T> T use(Path folder, Path keyFile, Work<T> work) throws IOException {
        Path file = folder.resolve(Tree.STATE_FILE);
        // SQLite locks a file in steps, so two runs that start together can each stop the other. Only one gets this
        // lock.
        try (FileChannel lock = FileChannel.open(folder.resolve(LOCK_FILE), CREATE, WRITE)) {
            KeyFile.lock(lock, folder);
            try (Handle database = Database.open(file)) {
                int version = checkedVersion(database, file, keyFile);
                try (KeyFile key = KeyFile.open(keyFile)) {
                    CohortState state = new CohortState(database, folder, key);
                    state.prepare(version, keyFile);
                    return work.with(state);
                }
            }
        } catch (JdbiException e) {
            throw Database.explain(file, e);
        }
    }

    private static int checkedVersion(Handle database, Path file, Path keyFile) {
        int version = database.select("PRAGMA user_version").mapTo(int.class).one();
        if (version > FORMAT_VERSION) {
            throw new UnsupportedInputException(
                    file.toString(), "was written by a newer OctGrader", "Upgrade, or grade into another folder");
        }
        if (version > 0 && !Files.exists(keyFile)) {
            throw new MissingInputException(
                    keyFile.toString(),
                    "does not exist, but the results in " + file.getParent() + " have a key",
                    "Name their key file with --key, or grade into another folder");
        }
        return version;
    }

    /** Returns the pseudonyms under the cohort's key. */
    public Pseudonyms pseudonyms() {
        return key.pseudonyms();
    }

    /** Returns the one number that a query gives. */
    long number(String query, Object... arguments) {
        return database.select(query, arguments).mapTo(long.class).one();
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
        return database.execute("INSERT OR IGNORE INTO aliases VALUES (?, ?)", alias.pseudonym(), alias.value()) > 0;
    }

    private void prepare(int version, Path keyFile) throws IOException {
        database.execute("PRAGMA journal_mode = WAL");
        // A power cut may cost the last results, but cannot damage the file.
        database.execute("PRAGMA synchronous = NORMAL");
        String check = pseudonyms().digest("check", "");
        database.useTransaction(unused -> {
            if (version == 0) {
                SINCE_FORMAT_1.forEach(database::execute);
                database.execute("INSERT INTO key_check VALUES (?)", check);
            }
            if (number("SELECT count(*) FROM key_check WHERE digest = ?", check) == 0) {
                throw new UnsupportedInputException(
                        keyFile.toString(),
                        "is not the key of the earlier results",
                        "Name their key file with --key, or grade into another folder");
            }
            if (version < 2) {
                SINCE_FORMAT_2.forEach(database::execute);
                database.execute("PRAGMA user_version = " + FORMAT_VERSION);
            }
            TEMPORARY.forEach(table -> database.execute("CREATE TEMP TABLE " + table));
            key.forEach(this::isNew);
        });
    }
}
