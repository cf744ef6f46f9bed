package org.octgrader.bundle;

import java.io.ByteArrayInputStream;
import java.io.FilterInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.util.Comparator;
import java.util.Map;
import java.util.UUID;
import java.util.stream.Stream;
import java.util.zip.ZipEntry;
import java.util.zip.ZipFile;
import java.util.zip.ZipOutputStream;

/** Where a bundle's files are kept: a folder, a zip or memory. */
final class BundleFiles {
    private BundleFiles() {}

    static BundleProvider at(Path path) {
        return Files.isDirectory(path) ? file -> Files.newInputStream(path.resolve(file)) : file -> inZip(path, file);
    }

    static BundleProvider inMemory(Map<String, byte[]> files) {
        return file -> {
            byte[] content = files.get(file);
            if (content == null) {
                throw new NoSuchFileException(file);
            }
            return new ByteArrayInputStream(content);
        };
    }

    /** Writes beside the target and then renames, so that the target is never half a bundle. */
    static void write(Map<String, byte[]> files, Path target) throws IOException {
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

    /** Zipping a folder puts its files one level down, so they are looked for beside the topmost manifest. */
    private static InputStream inZip(Path path, String file) throws IOException {
        ZipFile zip = new ZipFile(path.toFile());
        ZipEntry entry = zip.stream()
                .map(ZipEntry::getName)
                .filter(name -> ("/" + name).endsWith("/" + ManifestJson.FILE))
                .min(Comparator.comparingInt(String::length))
                .map(name -> zip.getEntry(name.substring(0, name.length() - ManifestJson.FILE.length()) + file))
                .orElse(null);
        if (entry == null) {
            zip.close();
            throw new NoSuchFileException(file);
        }
        return new FilterInputStream(zip.getInputStream(entry)) {
            @Override
            public void close() throws IOException {
                zip.close();
            }
        };
    }
}
