package org.octgrader.annotate;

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
import org.jdbi.v3.core.statement.StatementExceptions;
import org.jspecify.annotations.Nullable;
import org.octgrader.errors.InputException;
import org.octgrader.errors.MalformedInputException;
import org.octgrader.errors.UnsupportedInputException;
import org.sqlite.SQLiteConfig;

/** The SQLite file. Transactions run one at a time, and each is on the disk when it returns. Thread-safe. */
final class Database implements AutoCloseable {
    static final int SCHEMA_VERSION = 1;

    private final Handle handle;

    Database(Path file) throws IOException {
        // A rollback journal, unlike a write-ahead log, works on network shares and keeps every grade in the one file.
        SQLiteConfig config = new SQLiteConfig();
        config.setJournalMode(SQLiteConfig.JournalMode.TRUNCATE);
        config.setSynchronous(SQLiteConfig.SynchronousMode.FULL);
        config.enforceForeignKeys(true);
        try {
            Connection connection = config.createConnection("jdbc:sqlite:" + file.toUri());
            try {
                createOrCheck(connection, file);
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

    private static void createOrCheck(Connection connection, Path file) throws SQLException, IOException {
        try (Statement statement = connection.createStatement()) {
            int version;
            try (ResultSet row = statement.executeQuery("PRAGMA user_version")) {
                version = row.getInt(1);
            }
            if (version == 0) {
                String schema = IOUtils.resourceToString("/org/octgrader/annotate/schema.sql", StandardCharsets.UTF_8);
                statement.executeUpdate("BEGIN;\n" + schema + "PRAGMA user_version = " + SCHEMA_VERSION + "; COMMIT;");
            } else if (version != SCHEMA_VERSION) {
                throw new UnsupportedInputException(
                        file.toString(),
                        "has schema version " + version + ", and this release reads version " + SCHEMA_VERSION,
                        "Use the release of OctGrader that wrote it");
            }
        }
    }

    synchronized <T> T call(Function<Handle, T> transaction) {
        return handle.inTransaction(transaction::apply);
    }

    synchronized void run(Consumer<Handle> transaction) {
        handle.useTransaction(transaction::accept);
    }

    <T> List<T> list(RowMapper<T> mapper, String query, Object... arguments) {
        return call(sql -> sql.select(query, arguments).map(mapper).list());
    }

    long number(String query, Object... arguments) {
        return call(sql -> sql.select(query, arguments).mapTo(long.class).one());
    }

    /** Returns how many rows changed. */
    int update(String statement, @Nullable Object... arguments) {
        return call(sql -> sql.execute(statement, arguments));
    }

    @Override
    public synchronized void close() {
        handle.close();
    }
}
