package org.octgrader.annotate.storage;

import java.io.Closeable;
import java.io.File;
import java.io.IOException;
import java.nio.channels.FileChannel;
import java.nio.channels.OverlappingFileLockException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.List;
import java.util.Optional;
import java.util.regex.Pattern;
import org.octgrader.errors.InputException;
import org.octgrader.errors.MissingInputException;
import org.octgrader.errors.UnsupportedInputException;

/** The folder of scans, and the tool's own folder inside it. One server holds it at a time. */
public final class Workspace implements Closeable {
    static final String OWN_FOLDER = "oct-annotate";

    /** The pattern of the name that an upload's folder is given: a UUID. */
    static final String UPLOAD_NAME = "[0-9a-f-]{36}";

    private static final Pattern UPLOAD_FOLDER =
            Pattern.compile("(?:uploads|" + OWN_FOLDER + "[/\\\\]incoming)[/\\\\]" + UPLOAD_NAME + "([/\\\\])?");

    private final Path root;
    private final FileChannel lock;

    public Workspace(Path folder) {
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

    public Path own(String name) {
        return root.resolve(OWN_FOLDER).resolve(name);
    }

    Path uploads() {
        return root.resolve("uploads");
    }

    /** Returns the folder of the uploads that have yet to be added. */
    Path drafts() {
        return own("incoming");
    }

    /** Returns the folder of the upload that a path lies in, if it does. */
    Optional<Path> uploadOf(Path path) {
        return path.startsWith(uploads()) && !path.equals(uploads())
                ? Optional.of(uploads().resolve(uploads().relativize(path).getName(0)))
                : Optional.empty();
    }

    /** Returns what the coordinator knows a source by: its path in the folder, or the name that was uploaded. */
    String nameOf(Path source, List<Path> files) {
        boolean looseFiles = UPLOAD_FOLDER.matcher(relative(source)).matches() && !files.isEmpty();
        return looseFiles
                ? asUploaded(relative(files.get(0))) + " and " + (files.size() - 1) + " more"
                : asUploaded(relative(source));
    }

    private static String asUploaded(String text) {
        return UPLOAD_FOLDER.matcher(text).replaceAll(folder -> folder.group(1) == null ? "The upload" : "");
    }

    /** Returns a path as the database keeps it, which holds when the folder moves to another place or system. */
    String relative(Path path) {
        return root.relativize(path).toString().replace(File.separatorChar, '/');
    }

    /** Returns an error's message with its paths shortened, for the coordinator's eyes only. */
    String describe(InputException problem) {
        return asUploaded((problem.source() + ": " + problem.problem() + ". " + problem.remedy() + ".")
                .replace(root + File.separator, ""));
    }

    @Override
    public void close() throws IOException {
        lock.close();
    }
}
