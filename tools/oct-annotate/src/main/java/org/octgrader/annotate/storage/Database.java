package org.octgrader.annotate.storage;

import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.List;
import java.util.function.Consumer;
import java.util.function.Function;
import org.apache.commons.io.IOUtils;
import org.jdbi.v3.core.Handle;
import org.jdbi.v3.core.Jdbi;
import org.jdbi.v3.core.mapper.RowMapper;
import org.jdbi.v3.core.mapper.reflect.ConstructorMapper;
import org.jdbi.v3.core.statement.StatementExceptions;
import org.jspecify.annotations.Nullable;
import org.octgrader.errors.InputException;
import org.octgrader.errors.MalformedInputException;
import org.octgrader.errors.UnsupportedInputException;
import org.sqlite.SQLiteConfig;

/** The SQLite file. Transactions run one at a time, and each is on the disk when it returns. Thread-safe. */
public final class Database implements AutoCloseable {
    private static final int FORMAT = 2;

    private final Handle handle;

    public Database(Path file) throws IOException {
        // A rollback journal, unlike a write-ahead log, works on network shares and keeps every grade in the one file.
        SQLiteConfig config = new SQLiteConfig();
        config.setJournalMode(SQLiteConfig.JournalMode.TRUNCATE);
        config.setSynchronous(SQLiteConfig.SynchronousMode.FULL);
        config.enforceForeignKeys(true);
        try {
            Connection connection = config.createConnection(url(file));
            try {
                migrate(connection, file);
            } catch (SQLException | IOException | InputException e) {
                connection.close();
                throw e;
            }
            Jdbi jdbi = Jdbi.create(() -> connection);
            // By default a failed statement reports its arguments: paths and sign-in tokens.
            jdbi.getConfig(StatementExceptions.class).setMessageRendering(StatementExceptions.MessageRendering.NONE);
            handle = jdbi.open();
        } catch (SQLException e) {
            throw new MalformedInputException(
                    file.toString(),
                    "cannot be opened: " + e.getMessage(),
                    "Restore it from a backup, or move it away to start anew",
                    e);
        }
    }

    /**
     * Names the file by its plain path, as SQLite refuses the URI of a Windows network share. The driver would take a
     * "?" in a plain path for the start of its options, so such a path, which Windows does not allow, goes as a URI.
     */
    static String url(Path file) {
        String path = file.toAbsolutePath().toString();
        return "jdbc:sqlite:" + (path.contains("?") ? file.toUri() : path);
    }

    /** Brings an empty or older database to the present format, whole or not at all. */
    private static void migrate(Connection connection, Path file) throws SQLException, IOException {
        try (Statement statement = connection.createStatement()) {
            int format;
            try (ResultSet row = statement.executeQuery("PRAGMA user_version")) {
                format = row.getInt(1);
            }
            if (format < 0 || format > FORMAT) {
                throw new UnsupportedInputException(
                        file.toString(),
                        "has format " + format + ", and this release reads formats up to " + FORMAT,
                        "Use the release of OctGrader that wrote it");
            }
            StringBuilder steps = new StringBuilder();
            for (int next = format + 1; next <= FORMAT; next++) {
                steps.append(IOUtils.resourceToString(
                        "/org/octgrader/annotate/storage/format-" + next + ".sql", StandardCharsets.UTF_8));
            }
            if (!steps.isEmpty()) {
                statement.executeUpdate("BEGIN;\n" + steps + "PRAGMA user_version = " + FORMAT + "; COMMIT;");
            }
        }
    }

    /** Runs a transaction. The calls on this database that it makes are part of it. */
    public synchronized <T> T call(Function<Handle, T> transaction) {
        return handle.inTransaction(transaction::apply);
    }

    public synchronized void run(Consumer<Handle> transaction) {
        handle.useTransaction(transaction::accept);
    }

    public <T> List<T> list(RowMapper<T> mapper, String query, Object... arguments) {
        return call(sql -> sql.select(query, arguments).map(mapper).list());
    }

    /** Maps each row to a record whose components are named like the columns. */
    public <T extends Record> List<T> list(Class<T> type, String query, Object... arguments) {
        return list(ConstructorMapper.of(type), query, arguments);
    }

    public List<Integer> numbers(String query, Object... arguments) {
        return list((row, context) -> row.getInt(1), query, arguments);
    }

    public long number(String query, Object... arguments) {
        return call(sql -> sql.select(query, arguments).mapTo(long.class).one());
    }

    /** Returns how many rows changed. */
    public int update(String statement, @Nullable Object... arguments) {
        return call(sql -> sql.execute(statement, arguments));
    }

    @Override
    public synchronized void close() {
        handle.close();
    }
}
