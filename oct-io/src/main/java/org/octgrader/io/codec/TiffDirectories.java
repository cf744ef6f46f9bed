package org.octgrader.io.codec;

import java.nio.ByteOrder;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;
import org.octgrader.errors.MalformedInputException;
import org.octgrader.io.decode.Fields;
import org.octgrader.io.decode.Limits;
import org.octgrader.io.decode.ReadAhead;
import org.octgrader.io.spi.ScanSource;

/**
 * Walks the directories of a TIFF, BigTIFF or Exif block. The TIFF decoders take a broken chain for the end of the file,
 * and allocate whatever a directory asks for, so both are checked here first.
 */
final class TiffDirectories {
    static final int SUBFILE_TYPE = 254;
    static final int WIDTH = 256;
    static final int HEIGHT = 257;
    static final int ORIENTATION = 274;
    static final int SAMPLES_PER_PIXEL = 277;
    static final int TILE_WIDTH = 322;
    static final int TILE_HEIGHT = 323;

    private static final int[] BYTES_BY_TYPE = {1, 1, 1, 2, 4, 8, 1, 1, 2, 4, 8, 4, 8, 4, 1, 1, 8, 8, 8};

    private final List<Map<Integer, Long>> directories = new ArrayList<>();
    private boolean cutShort;

    TiffDirectories(ScanSource source) {
        try {
            walk(source);
        } catch (MalformedInputException e) {
            cutShort = true;
        }
    }

    static boolean matches(String head) {
        return Stream.of("II*\0", "MM\0*", "II+\0", "MM\0+").anyMatch(head::startsWith);
    }

    static int exifOrientation(byte[] exif) {
        List<Map<Integer, Long>> found = new TiffDirectories(ScanSource.of(exif, "Exif")).directories;
        return found.isEmpty() ? 1 : found.get(0).getOrDefault(ORIENTATION, 1L).intValue();
    }

    /** Returns, for each directory, its tags that hold one integer. */
    List<Map<Integer, Long>> directories() {
        return directories;
    }

    boolean cutShort() {
        return cutShort;
    }

    private void walk(ScanSource source) {
        ByteOrder order = source.head(1).equals("I") ? ByteOrder.LITTLE_ENDIAN : ByteOrder.BIG_ENDIAN;
        ReadAhead file = new ReadAhead(source, 1024);
        boolean big = file.at(2, 2).in(order).u16(0) == 43;
        int word = big ? 8 : 4;
        int countBytes = big ? 8 : 2;
        int entryBytes = 4 + 2 * word;
        Set<Long> seen = new HashSet<>();
        for (long at = integer(file.at(word, word).in(order), 0, word); at != 0; ) {
            long count = integer(file.at(at, countBytes).in(order), 0, countBytes);
            Limits.checkCount(source, count, 4096, "tags");
            Limits.checkCount(source, seen.size(), Limits.B_SCANS, "pages");
            if (!seen.add(at)) {
                throw source.malformed("has pages that form a loop");
            }
            Fields entries =
                    file.at(at + countBytes, (int) count * entryBytes + word).in(order);
            Map<Integer, Long> tags = new HashMap<>();
            for (int entry = 0; entry < count * entryBytes; entry += entryBytes) {
                int type = entries.u16(entry + 2);
                int bytes = type < BYTES_BY_TYPE.length ? BYTES_BY_TYPE[type] : 1;
                long values = integer(entries, entry + 4, word);
                if (values < 0 || values > source.size() / bytes) {
                    throw source.malformed("has a tag that is longer than the file");
                }
                if (values == 1 && bytes <= word) {
                    tags.put(entries.u16(entry), integer(entries, entry + 4 + word, bytes));
                }
            }
            directories.add(tags);
            at = integer(entries, (int) count * entryBytes, word);
        }
    }

    private static long integer(Fields fields, int offset, int bytes) {
        return switch (bytes) {
            case 1 -> fields.u8(offset);
            case 2 -> fields.u16(offset);
            case 4 -> fields.u32(offset);
            default -> fields.i64(offset);
        };
    }
}
