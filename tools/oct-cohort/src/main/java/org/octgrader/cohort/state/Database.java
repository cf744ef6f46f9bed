package org.octgrader.cohort.state;

import java.io.IOException;
import java.nio.file.Path;
import java.sql.SQLException;
import org.jdbi.v3.core.Handle;
import org.jdbi.v3.core.Jdbi;
import org.jdbi.v3.core.JdbiException;
import org.jdbi.v3.core.statement.StatementExceptions;
import org.octgrader.errors.MalformedInputException;
import org.octgrader.errors.UnsupportedInputException;
import org.sqlite.SQLiteConfig;
import org.sqlite.SQLiteErrorCode;

/** Opens the SQLite file of a cohort, which one run has to itself, and puts its failures into words. */
final class Database {
    private Database() {}

    static Handle open(Path file) {
        SQLiteConfig config = new SQLiteConfig();
        config.setBusyTimeout(0);
        config.setGetGeneratedKeys(false);
        // A write-ahead log usually needs shared memory, which network file systems lack. It does not when one
        // connection keeps the file locked for as long as it is open.
        config.setLockingMode(SQLiteConfig.LockingMode.EXCLUSIVE);
        config.setTempStore(SQLiteConfig.TempStore.FILE);
        Jdbi jdbi = Jdbi.create(() -> config.createConnection(url(file)));
        // By default a failed statement reports its arguments, among which are paths and patient ids.
        jdbi.getConfig(StatementExceptions.class).setMessageRendering(StatementExceptions.MessageRendering.NONE);
        return jdbi.open();
    }

    /**
     * Names the file by its path, because SQLite refuses the file URI of a Windows network share. The driver reads what
     * follows a question mark as options, so such a path, which Windows does not allow, has to be escaped as a URI.
     */
    static String url(Path file) {
        String path = file.toAbsolutePath().toString();
        return "jdbc:sqlite:" + (path.contains("?") ? file.toUri() : path);
    }

    /** Throws the input error that lies behind a failure, or else returns it as a failure of the disk. */
    static IOException explain(Path file, JdbiException failure) {
        if (!(failure.getCause() instanceof SQLException cause)) {
            throw failure;
        }
        return switch (SQLiteErrorCode.getErrorCode(cause.getErrorCode() & 0xFF)) {
            case SQLITE_BUSY ->
                throw new UnsupportedInputException(
                        file.toString(), "is in use by another run", "Wait for it to end", cause);
            case SQLITE_NOTADB, SQLITE_CORRUPT ->
                throw new MalformedInputException(
                        file.toString(), "is damaged", "Restore it, or grade into another folder", cause);
            case SQLITE_FULL -> new IOException("its disk, or that of the temporary folder, is full", cause);
            default -> new IOException(cause.getMessage(), cause);
        };
    }
}
