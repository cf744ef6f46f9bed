package org.octgrader.cli.common;

import java.io.BufferedWriter;
import java.io.Closeable;
import java.io.IOException;
import java.io.OutputStream;
import java.io.OutputStreamWriter;
import java.io.PrintWriter;
import java.io.Writer;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Deque;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.UUID;
import java.util.concurrent.CancellationException;
import org.apache.commons.io.IOUtils;
import org.apache.commons.io.output.ProxyOutputStream;
import org.jspecify.annotations.Nullable;
import org.octgrader.commands.Commands;
import org.octgrader.errors.UnsupportedInputException;
import org.octgrader.io.OctFiles;

/**
 * Files that appear together and whole, or not at all: each is written as a hidden draft, and closing without a commit, or
 * a signal, removes the drafts and the folders made for them. None replaces an input or any scan.
 */
public final class Outputs implements Closeable {
    public static final Path STANDARD_OUTPUT = Path.of("-");

    public interface Content {
        void writeTo(Path draft) throws IOException;
    }

    public interface Bytes {
        void writeTo(OutputStream out) throws IOException;
    }

    private record Draft(Path target, Path file) {}

    private final PrintWriter standardOutput;
    private final Collection<Path> inputs;
    private final Set<Path> taken = new HashSet<>();
    private final List<Writer> writers = new ArrayList<>();
    private final Map<Path, Draft> drafts = new LinkedHashMap<>();
    private final Deque<Path> temporary = new ArrayDeque<>();
    private final Thread onSignal = new Thread(this::discard);
    private boolean discarded;

    public Outputs(PrintWriter standardOutput, Collection<Path> inputs) {
        this.standardOutput = standardOutput;
        this.inputs = inputs;
        Runtime.getRuntime().addShutdownHook(onSignal);
    }

    /** Returns a writer of UTF-8 text, which this object closes. */
    public synchronized Writer text(Path target) throws IOException {
        if (target.equals(STANDARD_OUTPUT)) {
            take(target, target);
            return standardOutput;
        }
        // A pipe or a device cannot be replaced by renaming.
        boolean stream = Files.exists(target) && !Files.isRegularFile(target) && !Files.isDirectory(target);
        OutputStream bytes = new ProxyOutputStream(Files.newOutputStream(stream ? target : draft(target))) {
            @Override
            protected void handleIOException(IOException e) throws IOException {
                throw unwritten(target, e);
            }
        };
        Writer writer = new BufferedWriter(new OutputStreamWriter(bytes, StandardCharsets.UTF_8));
        writers.add(writer);
        return writer;
    }

    /** Writes a file in one go. */
    public synchronized void write(Path target, Content content) throws IOException {
        Path draft = draft(target);
        try {
            content.writeTo(draft);
        } catch (IOException e) {
            throw unwritten(target, e);
        }
    }

    /** Writes a file in one go, as a stream that this closes. */
    public void stream(Path target, Bytes content) throws IOException {
        write(target, draft -> {
            try (OutputStream out = Files.newOutputStream(draft)) {
                content.writeTo(out);
            }
        });
    }

    /** Puts every file in place. */
    public synchronized void commit() throws IOException {
        checkNotDiscarded();
        standardOutput.flush();
        for (Writer writer : writers) {
            writer.close();
        }
        for (Map.Entry<Path, Draft> draft : drafts.entrySet()) {
            try {
                Files.move(draft.getValue().file(), draft.getKey(), StandardCopyOption.ATOMIC_MOVE);
            } catch (IOException e) {
                throw unwritten(draft.getValue().target(), e);
            }
        }
        temporary.clear();
    }

    @Override
    public void close() {
        writers.forEach(IOUtils::closeQuietly);
        discard();
        try {
            Runtime.getRuntime().removeShutdownHook(onSignal);
        } catch (IllegalStateException alreadyStopping) {
            // The hook finds nothing left to remove.
        }
    }

    private synchronized void discard() {
        discarded = true;
        while (!temporary.isEmpty()) {
            // A folder that has gained other files stays.
            boolean unused = temporary.pop().toFile().delete();
        }
    }

    private void checkNotDiscarded() {
        if (discarded) {
            throw new CancellationException("Stopped; no partial output is left.");
        }
    }

    private Path draft(Path target) {
        checkNotDiscarded();
        try {
            Path file = Files.exists(target) ? replaceable(target) : target.toAbsolutePath();
            take(target, file.normalize());
            createFolder(file.getParent());
            Path draft = Files.createFile(file.resolveSibling(".oct-" + UUID.randomUUID() + ".part"));
            temporary.push(draft);
            drafts.put(file, new Draft(target, draft));
            return draft;
        } catch (IOException e) {
            throw new UnsupportedInputException(
                    target.toString(),
                    "cannot be written (" + Commands.reason(e) + ")",
                    "Name a place that you may write to",
                    e);
        }
    }

    private Path replaceable(Path target) throws IOException {
        if (Files.isDirectory(target)) {
            throw refused(target, "is a folder");
        }
        for (Path input : inputs) {
            if (Files.exists(input) && Files.isSameFile(input, target)) {
                throw refused(target, "is both an input and an output");
            }
        }
        // That covers the parts of a folder or an export, and the first scan in "--csv scans/*".
        if (OctFiles.isScan(target)) {
            throw refused(target, "is a scan, which no output replaces");
        }
        if (!Files.isWritable(target)) {
            throw refused(target, "is read-only");
        }
        return target.toRealPath();
    }

    private void take(Path target, Path file) {
        if (!taken.add(file)) {
            throw refused(target, "is named for two outputs");
        }
    }

    private void createFolder(@Nullable Path folder) throws IOException {
        if (folder != null && !Files.isDirectory(folder)) {
            createFolder(folder.getParent());
            temporary.push(Files.createDirectories(folder));
        }
    }

    private static UnsupportedInputException refused(Path target, String problem) {
        return new UnsupportedInputException(target.toString(), problem, "Name another file to write");
    }

    private static IOException unwritten(Path target, IOException cause) {
        return new IOException(
                target + ": cannot be written (" + Commands.reason(cause) + "). Make room, or name another place.",
                cause);
    }
}
