package org.octgrader.bundle;

import java.io.ByteArrayInputStream;
import java.io.FilterInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.util.Comparator;
import java.util.Map;
import java.util.zip.ZipEntry;
import java.util.zip.ZipFile;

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
