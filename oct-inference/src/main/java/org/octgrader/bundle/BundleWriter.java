package org.octgrader.bundle;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.util.Comparator;
import java.util.Map;
import java.util.UUID;
import java.util.stream.Stream;
import java.util.zip.ZipEntry;
import java.util.zip.ZipOutputStream;
import org.octgrader.errors.UnsupportedInputException;

/** Writes a bundle's files to a new folder or zip. It replaces nothing. */
final class BundleWriter {
    private BundleWriter() {}

    static void checkWritable(Path target) {
        boolean free = !Files.exists(target);
        if (Files.isDirectory(target)) {
            try (Stream<Path> entries = Files.list(target)) {
                free = entries.findAny().isEmpty();
            } catch (IOException e) {
                throw new UncheckedIOException(e);
            }
        }
        if (!free) {
            throw new UnsupportedInputException(
                    target.toString(), "already exists, and a bundle replaces nothing", "Name a new folder or zip");
        }
        Path folder = target.toAbsolutePath().getParent();
        while (folder != null && !Files.exists(folder)) {
            folder = folder.getParent();
        }
        if (folder != null && !(Files.isDirectory(folder) && Files.isWritable(folder))) {
            throw new UnsupportedInputException(
                    target.toString(), "cannot be written", "Name a place that you may write to");
        }
    }

    static void write(Map<String, byte[]> files, Path target) {
        checkWritable(target);
        try {
            writeWhole(files, target);
        } catch (IOException e) {
            throw new UncheckedIOException(target + ": the bundle cannot be written: " + e.getMessage(), e);
        }
    }

    /** Writes beside the target and then renames, so that the target is never half a bundle. */
    private static void writeWhole(Map<String, byte[]> files, Path target) throws IOException {
        Path absolute = target.toAbsolutePath();
        Path draft = absolute.resolveSibling(".oct-" + UUID.randomUUID() + ".part");
        Files.createDirectories(draft.getParent());
        try {
            if (absolute.toString().endsWith(".zip")) {
                try (ZipOutputStream zip = new ZipOutputStream(Files.newOutputStream(draft))) {
                    for (Map.Entry<String, byte[]> file : files.entrySet()) {
                        zip.putNextEntry(new ZipEntry(file.getKey()));
                        zip.write(file.getValue());
                    }
                }
            } else {
                Files.createDirectory(draft);
                for (Map.Entry<String, byte[]> file : files.entrySet()) {
                    Files.write(draft.resolve(file.getKey()), file.getValue());
                }
            }
            Files.move(draft, absolute, StandardCopyOption.ATOMIC_MOVE);
        } finally {
            discard(draft);
        }
    }

    private static void discard(Path draft) throws IOException {
        if (Files.exists(draft)) {
            try (Stream<Path> paths = Files.walk(draft)) {
                for (Path path : paths.sorted(Comparator.reverseOrder()).toList()) {
                    Files.delete(path);
                }
            }
        }
    }
}
