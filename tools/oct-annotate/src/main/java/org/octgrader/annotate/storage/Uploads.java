package org.octgrader.annotate.storage;

import java.io.IOException;
import java.io.InputStream;
import java.nio.charset.StandardCharsets;
import java.nio.file.FileAlreadyExistsException;
import java.nio.file.Files;
import java.nio.file.InvalidPathException;
import java.nio.file.Path;
import java.util.List;
import java.util.UUID;
import java.util.regex.Pattern;
import org.apache.commons.io.file.PathUtils;

/**
 * Takes in uploads. The files gather in a draft, which the coordinator reviews, and then adds or discards. Each upload
 * gets a new folder of its own, so nothing is replaced. Thread-safe.
 */
public final class Uploads {
    // A plain name: no drive or stream, not hidden, and not "." or "..".
    private static final Pattern PLAIN_NAME = Pattern.compile("[^./\\\\:\\p{Cc}][^/\\\\:\\p{Cc}]*");
    // What systems leave in folders, such as .DS_Store. No reader looks at it.
    private static final Pattern HIDDEN_NAME = Pattern.compile("\\.[^.].*|__MACOSX");
    private static final int LONGEST_NAME_BYTES = 255;

    private final Workspace workspace;
    private final Database database;
    private final Catalog catalog;
    private final long maxBytes;

    public Uploads(Workspace workspace, Database database, Catalog catalog, long maxBytes) throws IOException {
        this.workspace = workspace;
        this.database = database;
        this.catalog = catalog;
        this.maxBytes = maxBytes;
        // The drafts that no one added or discarded before the server last stopped.
        PathUtils.cleanDirectory(Files.createDirectories(workspace.drafts()));
    }

    /** Returns the size of the largest file that is taken. */
    public long maxBytes() {
        return maxBytes;
    }

    /** Starts an empty draft, and returns its name. */
    public String begin() throws IOException {
        String name = UUID.randomUUID().toString();
        Files.createDirectory(workspace.drafts().resolve(name));
        return name;
    }

    /** Stores one file under its path in the upload, whose parts are separated by "/". A hidden file is passed over. */
    public void receive(String upload, String path, long length, InputStream content) throws IOException {
        if (length > maxBytes) {
            throw new Refusal(
                    Refusal.Kind.TOO_LARGE,
                    "A file is at most " + (maxBytes >> 20)
                            + " MB. Copy the scan into the folder, or raise --max-upload.");
        }
        Path draft = draft(upload);
        if (List.of(path.split("/", -1)).stream().anyMatch(HIDDEN_NAME.asMatchPredicate())) {
            return;
        }
        Path file = place(draft, path);
        try {
            PathUtils.createParentDirectories(file);
            Files.copy(content, file);
        } catch (FileAlreadyExistsException e) {
            throw Refusal.invalid("Two files of the upload have this name. Rename one.");
        } catch (IOException e) {
            Files.deleteIfExists(file);
            throw e;
        }
    }

    /** Says what the draft would add, and drops the files in it that are no scans. */
    public UploadReview.Result review(String upload) throws IOException {
        return new UploadReview(workspace, database, draft(upload)).run();
    }

    /** Moves the draft among the scans, to be read as the coordinator chose. */
    public void add(String upload, UploadLayout layout) throws IOException {
        if (layout.patientDepth() < 0) {
            throw Refusal.invalid("Choose one of the ways to read the upload.");
        }
        Path draft = draft(upload);
        layout.write(draft);
        catalog.add(
                Files.move(draft, Files.createDirectories(workspace.uploads()).resolve(upload)));
    }

    public void discard(String upload) throws IOException {
        PathUtils.deleteDirectory(draft(upload));
    }

    private Path draft(String upload) {
        if (!upload.matches(Workspace.UPLOAD_NAME)
                || !Files.isDirectory(workspace.drafts().resolve(upload))) {
            throw new Refusal(Refusal.Kind.MISSING, "The server no longer has this upload. Choose the files again.");
        }
        return workspace.drafts().resolve(upload);
    }

    /** Returns where a file of this path goes: below the folder, or nowhere. */
    static Path place(Path folder, String path) {
        for (String name : path.split("/", -1)) {
            if (!PLAIN_NAME.matcher(name).matches()
                    || name.getBytes(StandardCharsets.UTF_8).length > LONGEST_NAME_BYTES) {
                throw Refusal.invalid("A name has at most " + LONGEST_NAME_BYTES
                        + " bytes, with no \\ or : in it and no dot in front. Rename it.");
            }
        }
        try {
            return folder.resolve(path);
        } catch (InvalidPathException e) {
            throw Refusal.invalid("The server cannot store a file of that name. Rename it.");
        }
    }
}
