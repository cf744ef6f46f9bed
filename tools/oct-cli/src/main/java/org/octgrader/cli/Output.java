package org.octgrader.cli;

import java.io.Closeable;
import java.io.IOException;
import java.io.PrintWriter;
import java.io.Writer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.util.Collection;
import java.util.UUID;
import org.jspecify.annotations.Nullable;
import org.octgrader.errors.UnsupportedInputException;

/** A text output that appears whole or not at all, and never replaces an input. {@code -} is standard output. */
final class Output implements Closeable {
    private final Writer writer;
    private final Path target;
    private final @Nullable Path draft;

    private Output(Writer writer, Path target, @Nullable Path draft) {
        this.writer = writer;
        this.target = target;
        this.draft = draft;
    }

    static Output open(Path target, PrintWriter standardOutput, Collection<Path> inputs) throws IOException {
        if (target.toString().equals("-")) {
            return new Output(standardOutput, target, null);
        }
        if (Files.isDirectory(target)) {
            throw new UnsupportedInputException(target.toString(), "is a folder", "Name a file to write");
        }
        boolean exists = Files.exists(target);
        if (exists && !Files.isRegularFile(target)) {
            // A pipe or a device cannot be replaced by renaming.
            return new Output(Files.newBufferedWriter(target), target, null);
        }
        for (Path input : inputs) {
            if (exists && Files.exists(input) && Files.isSameFile(input, target)) {
                throw new UnsupportedInputException(
                        target.toString(), "is both an input and an output", "Name another file to write");
            }
        }
        Path file = exists ? target.toRealPath() : target.toAbsolutePath();
        Path draft = file.resolveSibling(".oct-" + UUID.randomUUID() + ".part");
        try {
            Files.createDirectories(draft.getParent());
            return new Output(Files.newBufferedWriter(draft), file, draft);
        } catch (IOException e) {
            throw new UnsupportedInputException(
                    target.toString(), "cannot be written", "Name a file in a folder that you may write to", e);
        }
    }

    Writer writer() {
        return writer;
    }

    /** Puts what was written in place. Closing without this discards it. */
    void commit() throws IOException {
        writer.flush();
        if (draft != null) {
            writer.close();
            Files.move(draft, target, StandardCopyOption.ATOMIC_MOVE);
        }
    }

    @Override
    public void close() throws IOException {
        try {
            if (!(writer instanceof PrintWriter)) {
                writer.close();
            }
        } finally {
            if (draft != null) {
                Files.deleteIfExists(draft);
            }
        }
    }
}
