package org.octgrader.cohort.state;

import java.io.BufferedInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.TreeMap;
import org.apache.commons.codec.digest.DigestUtils;
import org.octgrader.cohort.archive.ScanItem;
import org.octgrader.cohort.privacy.Pseudonyms;

/** Tells whether a scan has changed. Both digests are keyed, since they cover file names. Thread-safe. */
record Fingerprints(Pseudonyms pseudonyms) {
    private interface Measure {
        Object of(Path file) throws IOException;
    }

    /** Digests sizes and times, without reading. While this stays the same, so does the content. */
    String stamp(ScanItem item) {
        // A copy can restore the modification time, but not the time of the last change of status.
        boolean unix = item.path().getFileSystem().supportedFileAttributeViews().contains("unix");
        String attributes = unix ? "unix:size,lastModifiedTime,ctime" : "size,lastModifiedTime";
        return digest(item, file -> new TreeMap<>(Files.readAttributes(file, attributes)));
    }

    /** Digests every byte. */
    String content(ScanItem item) {
        return digest(item, file -> {
            if (Files.exists(file) && !Files.isRegularFile(file)) {
                throw new IOException("Not a regular file"); // Reading a pipe would never end.
            }
            try (InputStream bytes = new BufferedInputStream(Files.newInputStream(file), 1 << 16)) {
                return DigestUtils.sha256Hex(bytes);
            }
        });
    }

    private String digest(ScanItem item, Measure measure) {
        StringBuilder all = new StringBuilder();
        try {
            for (Path file : item.parts()) {
                all.append(file.getFileName())
                        .append('/')
                        .append(measure.of(file))
                        .append('/');
            }
        } catch (IOException e) {
            throw item.unreadable(e);
        }
        return pseudonyms.digest("fingerprint", all.toString());
    }
}
