package org.octgrader.cohort.report;

import java.io.BufferedWriter;
import java.io.Closeable;
import java.io.IOException;
import java.io.OutputStreamWriter;
import java.io.Writer;
import java.nio.channels.FileChannel;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.nio.file.StandardOpenOption;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.apache.commons.io.file.PathUtils;

/** Files that appear only when all of them are whole. Closing without publishing leaves the old ones as they were. */
final class Drafts implements Closeable {
    private final Path folder;
    private final Map<String, Writer> writers = new LinkedHashMap<>();
    private final List<String> folders = new ArrayList<>();

    Drafts(Path folder) {
        this.folder = folder;
    }

    Writer open(String name) throws IOException {
        // For Ctrl+C, after which nothing is closed.
        draft(name).toFile().deleteOnExit();
        Writer writer = new BufferedWriter(
                new OutputStreamWriter(Files.newOutputStream(draft(name)), StandardCharsets.UTF_8), 1 << 16);
        writers.put(name, writer);
        return writer;
    }

    /** Returns an empty folder, which takes the place of the one of that name. */
    Path openFolder(String name) throws IOException {
        delete(draft(name));
        folders.add(name);
        return Files.createDirectory(draft(name));
    }

    void publish() throws IOException {
        for (Map.Entry<String, Writer> file : writers.entrySet()) {
            file.getValue().close();
            try (FileChannel written = FileChannel.open(draft(file.getKey()), StandardOpenOption.WRITE)) {
                written.force(false);
            }
        }
        // All the old go before any of the new come, so that a kill in between cannot leave a mixture.
        for (String name : writers.keySet()) {
            Files.deleteIfExists(folder.resolve(name));
        }
        for (String name : folders) {
            delete(folder.resolve(name));
            Files.move(draft(name), folder.resolve(name), StandardCopyOption.ATOMIC_MOVE);
        }
        for (String name : writers.keySet()) {
            Files.move(draft(name), folder.resolve(name), StandardCopyOption.ATOMIC_MOVE);
        }
    }

    @Override
    public void close() throws IOException {
        for (Map.Entry<String, Writer> file : writers.entrySet()) {
            try {
                file.getValue().close();
            } catch (IOException e) {
                // The draft is being thrown away, and whatever stopped the writing has been thrown already.
            }
            Files.deleteIfExists(draft(file.getKey()));
        }
        for (String name : folders) {
            delete(draft(name));
        }
    }

    private static void delete(Path tree) throws IOException {
        if (Files.exists(tree)) {
            PathUtils.delete(tree);
        }
    }

    // A fixed name, so that the next run replaces what a killed one left.
    private Path draft(String name) {
        return folder.resolve("." + name + ".part");
    }
}
