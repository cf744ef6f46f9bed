package org.octgrader.cohort.state;

import java.io.Closeable;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.PreparedStatement;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.OptionalInt;
import org.jspecify.annotations.Nullable;
import org.octgrader.errors.MalformedInputException;
import org.octgrader.errors.UnsupportedInputException;
import org.sqlite.SQLiteConfig;
import org.sqlite.SQLiteErrorCode;

/** An SQLite file that one run has to itself. Failures of the disk are {@link UncheckedIOException}s. Not thread-safe. */
final class Database implements Closeable {
    interface RowReader<T> {
        T read(ResultSet row) throws SQLException, IOException;
    }

    interface RowVisitor {
        void visit(ResultSet row) throws SQLException, IOException;
    }

    interface Work {
        void run() throws IOException;
    }

    private final Path file;
    private final Connection connection;

    Database(Path file) {
        this.file = file;
        SQLiteConfig config = new SQLiteConfig();
        config.setBusyTimeout(0);
        config.setGetGeneratedKeys(false);
        // Locked for good, the log needs no shared memory, and so works on a network file system too.
        config.setLockingMode(SQLiteConfig.LockingMode.EXCLUSIVE);
        config.setTempStore(SQLiteConfig.TempStore.FILE);
        try {
            connection = config.createConnection("jdbc:sqlite:" + file.toUri());
        } catch (SQLException e) {
            throw translated(e);
        }
    }

    /** Runs a statement, and returns how many rows it changed. An empty optional is null. */
    int update(String sql, @Nullable Object... values) {
        try (PreparedStatement statement = prepare(sql, values)) {
            return statement.execute() ? 0 : statement.getUpdateCount();
        } catch (SQLException e) {
            throw translated(e);
        }
    }

    void forEach(String sql, RowVisitor visitor, @Nullable Object... values) {
        try (PreparedStatement statement = prepare(sql, values);
                ResultSet rows = statement.executeQuery()) {
            while (rows.next()) {
                visitor.visit(rows);
            }
        } catch (SQLException e) {
            throw translated(e);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    <T> List<T> list(String sql, RowReader<T> reader, @Nullable Object... values) {
        List<T> all = new ArrayList<>();
        forEach(sql, row -> all.add(reader.read(row)), values);
        return all;
    }

    long number(String sql, @Nullable Object... values) {
        return list(sql, row -> row.getLong(1), values).get(0);
    }

    /** Does all of the work or none of it. After a failure the database is good only for closing, which rolls back. */
    void atomically(Work work) throws IOException {
        update("BEGIN");
        work.run();
        update("COMMIT");
    }

    @Override
    public void close() {
        try {
            connection.close();
        } catch (SQLException e) {
            throw translated(e);
        }
    }

    private PreparedStatement prepare(String sql, @Nullable Object[] values) throws SQLException {
        PreparedStatement statement = connection.prepareStatement(sql);
        for (int i = 0; i < values.length; i++) {
            Object value = values[i];
            if (value instanceof Optional<?> optional) {
                value = optional.map(Object::toString).orElse(null);
            } else if (value instanceof OptionalInt optional) {
                value = optional.isPresent() ? optional.getAsInt() : null;
            }
            statement.setObject(i + 1, value);
        }
        return statement;
    }

    private RuntimeException translated(SQLException e) {
        return switch (SQLiteErrorCode.getErrorCode(e.getErrorCode() & 0xFF)) {
            case SQLITE_BUSY ->
                new UnsupportedInputException(file.toString(), "is in use by another run", "Wait for it to end", e);
            case SQLITE_NOTADB, SQLITE_CORRUPT ->
                new MalformedInputException(
                        file.toString(), "is damaged", "Restore it, or grade into another folder", e);
            case SQLITE_FULL ->
                new UncheckedIOException(new IOException("its disk, or that of the temporary folder, is full", e));
            default -> new UncheckedIOException(new IOException(e.getMessage(), e));
        };
    }
}
