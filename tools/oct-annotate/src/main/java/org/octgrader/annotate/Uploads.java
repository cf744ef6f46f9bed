package org.octgrader.annotate;

import io.javalin.http.BadRequestResponse;
import io.javalin.http.ContentTooLargeResponse;
import io.javalin.http.Context;
import io.javalin.http.HttpResponseException;
import io.javalin.http.HttpStatus;
import io.javalin.http.UploadedFile;
import jakarta.servlet.ServletException;
import jakarta.servlet.http.Part;
import java.io.IOException;
import java.io.InputStream;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.InvalidPathException;
import java.nio.file.Path;
import java.util.List;
import java.util.UUID;
import java.util.regex.Pattern;
import org.apache.commons.io.file.PathUtils;
import org.octgrader.errors.InputException;
import org.octgrader.io.OctFiles;

/** Takes in the files of one scan, into a new folder of its own. Nothing is replaced. Thread-safe. */
final class Uploads {
    // A plain name: no folder, drive or stream, not hidden, and not "." or "..".
    private static final Pattern PLAIN_NAME = Pattern.compile("[^./\\\\:\\p{Cc}][^/\\\\:\\p{Cc}]*");
    private static final int LONGEST_NAME_BYTES = 255;

    private final Workspace workspace;
    private final Catalog catalog;
    private final Path incoming;
    private final long maxBytes;

    Uploads(Workspace workspace, Catalog catalog, long maxBytes) throws IOException {
        this.workspace = workspace;
        this.catalog = catalog;
        this.maxBytes = maxBytes;
        incoming = Files.createDirectories(workspace.own("incoming"));
        // What a killed server had half received.
        PathUtils.cleanDirectory(incoming);
    }

    Path incoming() {
        return incoming;
    }

    long maxBytes() {
        return maxBytes;
    }

    void receive(Context request) throws IOException, ServletException {
        long length = request.req().getContentLengthLong();
        if (length < 0) {
            throw new HttpResponseException(HttpStatus.LENGTH_REQUIRED.getCode(), "An upload must state its length.");
        }
        if (length > maxBytes) {
            throw new ContentTooLargeResponse("An upload is at most " + (maxBytes >> 20)
                    + " MB. Copy the scan into the folder, or raise --max-upload.");
        }
        List<UploadedFile> files = request.uploadedFiles();
        try {
            store(files);
        } finally {
            // The web server would delete its own copies only after it has answered.
            for (Part part : files.isEmpty() ? List.<Part>of() : request.req().getParts()) {
                part.delete();
            }
        }
    }

    private void store(List<UploadedFile> files) throws IOException {
        Path draft = Files.createDirectory(incoming.resolve(UUID.randomUUID().toString()));
        try {
            for (UploadedFile file : files) {
                try (InputStream content = file.content()) {
                    Files.copy(content, place(draft, file.filename()));
                }
            }
            check(draft, files);
            catalog.add(Files.move(
                    draft, Files.createDirectories(workspace.uploads()).resolve(draft.getFileName())));
        } finally {
            if (Files.exists(draft)) {
                PathUtils.deleteDirectory(draft);
            }
        }
    }

    /** Returns where a file of this name goes: directly in the folder, or nowhere. */
    static Path place(Path folder, String name) {
        try {
            if (PLAIN_NAME.matcher(name).matches()
                    && name.getBytes(StandardCharsets.UTF_8).length <= LONGEST_NAME_BYTES
                    && !Files.exists(folder.resolve(name))) {
                return folder.resolve(name);
            }
        } catch (InvalidPathException e) {
            throw new BadRequestResponse("The server cannot store a file of that name. Rename it.");
        }
        throw new BadRequestResponse(
                "Each file needs a name of its own, with no / \\ or : in it and no dot in front. Rename it.");
    }

    private static void check(Path draft, List<UploadedFile> files) {
        try {
            OctFiles.read(draft, 0);
        } catch (InputException e) {
            String source =
                    files.size() == 1 ? files.get(0).filename() : e.source().replace(draft.toString(), "The upload");
            throw new BadRequestResponse(source + " " + e.problem() + ". Nothing was added.");
        }
    }
}
