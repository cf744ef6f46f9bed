package org.octgrader.annotate;

import java.io.Closeable;
import java.io.File;
import java.io.IOException;
import java.nio.channels.FileChannel;
import java.nio.channels.OverlappingFileLockException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.nio.file.attribute.PosixFilePermissions;
import org.octgrader.errors.InputException;
import org.octgrader.errors.MissingInputException;
import org.octgrader.errors.UnsupportedInputException;

/** The folder of scans, and the tool's own folder inside it. One server holds it at a time. */
final class Workspace implements Closeable {
    static final String OWN_FOLDER = "oct-annotate";

    private final Path root;
    private final FileChannel lock;

    Workspace(Path folder) {
        if (!Files.isDirectory(folder)) {
            throw new MissingInputException(
                    folder.toString(), "is not a folder", "Name the folder that holds the scans");
        }
        try {
            root = folder.toRealPath();
            Path own = root.resolve(OWN_FOLDER);
            if (!Files.isDirectory(own)) {
                // The database holds everyone's sign-in link.
                if (root.getFileSystem().supportedFileAttributeViews().contains("posix")) {
                    Files.createDirectory(
                            own, PosixFilePermissions.asFileAttribute(PosixFilePermissions.fromString("rwx------")));
                } else {
                    Files.createDirectory(own);
                }
            }
            lock = FileChannel.open(own.resolve("lock"), StandardOpenOption.CREATE, StandardOpenOption.WRITE);
            if (!tryLock(lock)) {
                lock.close();
                throw new UnsupportedInputException(
                        folder.toString(),
                        "is already being served",
                        "Use the running 'oct annotate', or stop it first");
            }
        } catch (IOException e) {
            throw new UnsupportedInputException(
                    folder.toString(),
                    "cannot be written to, and the grades are kept there",
                    "Name a folder that you may write to; it can hold links to the scans",
                    e);
        }
    }

    private static boolean tryLock(FileChannel file) throws IOException {
        try {
            return file.tryLock() != null;
        } catch (OverlappingFileLockException heldByThisProcess) {
            return false;
        }
    }

    Path root() {
        return root;
    }

    Path own(String name) {
        return root.resolve(OWN_FOLDER).resolve(name);
    }

    Path uploads() {
        return root.resolve("uploads");
    }

    /** Returns a path as the database keeps it, which holds when the folder moves to another place or system. */
    String relative(Path path) {
        return root.relativize(path).toString().replace(File.separatorChar, '/');
    }

    /** Returns an error's message with its paths shortened, for the coordinator's eyes only. */
    String describe(InputException problem) {
        return (problem.source() + ": " + problem.problem() + ". " + problem.remedy() + ".")
                .replace(root + File.separator, "");
    }

    @Override
    public void close() throws IOException {
        lock.close();
    }
}
