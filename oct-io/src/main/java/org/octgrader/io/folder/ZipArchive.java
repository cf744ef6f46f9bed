package org.octgrader.io.folder;

import java.io.IOException;
import java.io.InputStream;
import java.nio.charset.StandardCharsets;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import java.util.zip.CRC32;
import org.apache.commons.compress.archivers.zip.ZipArchiveEntry;
import org.apache.commons.compress.archivers.zip.ZipFile;
import org.apache.commons.compress.archivers.zip.ZipMethod;
import org.apache.commons.compress.utils.SeekableInMemoryByteChannel;
import org.octgrader.errors.InputException;
import org.octgrader.errors.MalformedInputException;
import org.octgrader.errors.MissingInputException;
import org.octgrader.io.decode.Limits;
import org.octgrader.io.spi.ScanSource;

/** Unpacks a ZIP archive into memory. The names in it never reach a file system. */
public final class ZipArchive {
    private static final int MOST_ENTRIES = 50_000;
    private static final String UNPACK = "Unpack it first";
    private static final List<ZipMethod> METHODS =
            List.of(ZipMethod.STORED, ZipMethod.DEFLATED, ZipMethod.ENHANCED_DEFLATED, ZipMethod.BZIP2);

    private record Folder(String fileName, Map<String, byte[]> files, Map<String, Folder> folders) implements Node {
        Folder(String fileName) {
            this(fileName, new HashMap<>(), new HashMap<>());
        }

        @Override
        public boolean isFolder() {
            return true;
        }

        @Override
        public boolean isFile() {
            return false;
        }

        @Override
        public List<Node> children(String name) {
            return Stream.<Node>concat(
                            folders.values().stream(), files.keySet().stream().map(file -> new Member(file, this)))
                    .toList();
        }

        @Override
        public ScanSource source(String name) {
            throw new MissingInputException(name, "is not a regular file", "Check the archive");
        }
    }

    private record Member(String fileName, Folder parent) implements Node {
        @Override
        public boolean isFolder() {
            return false;
        }

        @Override
        public boolean isFile() {
            return true;
        }

        @Override
        public List<Node> children(String name) {
            return List.of();
        }

        @Override
        public ScanSource source(String name) {
            return ScanSource.among(parent.files(), fileName, name);
        }
    }

    private ZipArchive() {}

    /** Returns whether a source starts as an archive does, an empty one included. */
    public static boolean matches(ScanSource source) {
        return source.head(4).equals("PK\3\4") || source.head(4).equals("PK\5\6");
    }

    /** Returns the top folder of an archive. What it states is checked against the limits before anything is unpacked. */
    public static Node unpack(ScanSource source) {
        checkSize(source, source.size());
        byte[] bytes = source.read(0, source.size());
        checkEntryCount(source, bytes);
        try (ZipFile zip = ZipFile.builder()
                .setSeekableByteChannel(new SeekableInMemoryByteChannel(bytes))
                .setCharset(StandardCharsets.ISO_8859_1)
                .setIgnoreLocalFileHeader(true)
                .get()) {
            List<ZipArchiveEntry> entries = Collections.list(zip.getEntries()).stream()
                    .filter(entry -> !entry.isDirectory() && !entry.isUnixSymlink())
                    .toList();
            long total = source.size();
            for (ZipArchiveEntry entry : entries) {
                checkReadable(source, entry);
                checkSize(source, entry.getSize());
                total += entry.getSize();
            }
            checkSize(source, total);
            Folder top = new Folder("");
            for (ZipArchiveEntry entry : entries) {
                add(source, top, entry.getName(), content(source, zip, entry));
            }
            return top;
        } catch (InputException e) {
            throw e;
        } catch (IOException | RuntimeException e) {
            // The cause is not kept, because it may quote the name of an entry.
            throw damaged(source);
        }
    }

    // The library builds an object for every entry before it says how many there are.
    private static void checkEntryCount(ScanSource source, byte[] bytes) {
        int entries = 0;
        for (int i = 0; i + 3 < bytes.length; i++) {
            if (bytes[i] == 'P' && bytes[i + 1] == 'K' && bytes[i + 2] == 1 && bytes[i + 3] == 2) {
                entries++;
            }
        }
        if (entries > MOST_ENTRIES) {
            throw source.unsupported("is a ZIP archive of more than " + MOST_ENTRIES + " entries", UNPACK);
        }
    }

    private static void checkSize(ScanSource source, long bytes) {
        if (bytes < 0 || bytes > Limits.inMemory()) {
            throw source.unsupported(
                    "is a ZIP archive that needs more than the " + (Limits.inMemory() >> 20)
                            + " MB of memory allowed for one",
                    UNPACK);
        }
    }

    private static void checkReadable(ScanSource source, ZipArchiveEntry entry) {
        if (entry.getGeneralPurposeBit().usesEncryption()) {
            throw source.unsupported("is a ZIP archive with a password", UNPACK);
        } else if (METHODS.stream().noneMatch(method -> method.getCode() == entry.getMethod())) {
            throw source.unsupported(
                    "is a ZIP archive that is compressed by method " + entry.getMethod() + ", not Deflate", UNPACK);
        }
    }

    private static byte[] content(ScanSource source, ZipFile zip, ZipArchiveEntry entry) throws IOException {
        byte[] content = new byte[(int) entry.getSize()];
        try (InputStream in = zip.getInputStream(entry)) {
            int length = in.readNBytes(content, 0, content.length);
            CRC32 checksum = new CRC32();
            checksum.update(content);
            if (length < content.length || checksum.getValue() != entry.getCrc()) {
                throw damaged(source);
            }
        }
        return content;
    }

    private static void add(ScanSource source, Folder top, String path, byte[] content) {
        // "." and ".." would pass for hidden folders, whose files are left out.
        List<String> parts = Stream.of(path.split("[/\\\\]"))
                .filter(part -> !part.matches("\\.{0,2}"))
                .toList();
        Limits.checkCount(source, parts.size(), Limits.NESTING, "levels of folders");
        Folder folder = top;
        for (String part : parts.subList(0, parts.size() - 1)) {
            folder = folder.folders().computeIfAbsent(part, Folder::new);
        }
        if (folder.files().put(parts.get(parts.size() - 1), content) != null) {
            throw source.unsupported("is a ZIP archive with two files of one name", "Pack them under different names");
        }
    }

    private static MalformedInputException damaged(ScanSource source) {
        return source.malformed("is a ZIP archive that is cut short or damaged");
    }
}
