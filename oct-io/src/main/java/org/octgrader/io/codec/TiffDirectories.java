package org.octgrader.io.codec;

import java.nio.ByteOrder;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.IntStream;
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
    static final int BITS_PER_SAMPLE = 258;
    static final int COMPRESSION = 259;
    static final int PHOTOMETRIC = 262;
    static final int FILL_ORDER = 266;
    static final int STRIP_OFFSETS = 273;
    static final int ORIENTATION = 274;
    static final int SAMPLES_PER_PIXEL = 277;
    static final int ROWS_PER_STRIP = 278;
    static final int STRIP_LENGTHS = 279;
    static final int PLANAR_CONFIGURATION = 284;
    static final int PREDICTOR = 317;
    static final int TILE_WIDTH = 322;
    static final int TILE_HEIGHT = 323;
    static final int TILE_OFFSETS = 324;
    static final int TILE_LENGTHS = 325;
    static final int SAMPLE_FORMAT = 339;

    private static final int[] BYTES_BY_TYPE = {1, 1, 1, 2, 4, 8, 1, 1, 2, 4, 8, 4, 8, 4, 1, 1, 8, 8, 8};

    /** Where the integers of a tag lie, how many there are, and how many bytes each has. */
    private record Integers(long offset, long count, int bytes) {}

    /** The tags of one page. */
    static final class Directory {
        private final ScanSource source;
        private final ByteOrder order;
        private final Map<Integer, Long> single = new HashMap<>();
        private final Map<Integer, Integers> all = new HashMap<>();

        private Directory(ScanSource source, ByteOrder order) {
            this.source = source;
            this.order = order;
        }

        /** Returns the value of a tag that holds one integer. */
        long value(int tag, long otherwise) {
            return single.getOrDefault(tag, otherwise);
        }

        /** Reads the integers of a tag; none where it is absent, damaged, or longer than a page has rows. */
        long[] values(int tag) {
            Integers stated = all.get(tag);
            if (stated == null
                    || stated.count() > 1 << 16
                    || !source.contains(stated.offset(), stated.count() * stated.bytes())) {
                return new long[0];
            }
            Fields values = Fields.read(source, stated.offset(), stated.count() * stated.bytes())
                    .in(order);
            return IntStream.range(0, (int) stated.count())
                    .mapToLong(i -> integer(values, i * stated.bytes(), stated.bytes()))
                    .toArray();
        }
    }

    private final List<Directory> directories = new ArrayList<>();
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
        List<Directory> found = new TiffDirectories(ScanSource.of(exif, "Exif")).directories;
        return found.isEmpty() ? 1 : (int) found.get(0).value(ORIENTATION, 1);
    }

    List<Directory> directories() {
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
            Directory tags = new Directory(source, order);
            for (int entry = 0; entry < count * entryBytes; entry += entryBytes) {
                int type = entries.u16(entry + 2);
                int bytes = type < BYTES_BY_TYPE.length ? BYTES_BY_TYPE[type] : 1;
                long values = integer(entries, entry + 4, word);
                if (values < 0 || values > source.size() / bytes) {
                    throw source.malformed("has a tag that is longer than the file");
                }
                // Values that fit in the entry stand there, in place of their offset.
                long offset = values * bytes <= word
                        ? at + countBytes + entry + 4 + word
                        : integer(entries, entry + 4 + word, word);
                tags.all.put(entries.u16(entry), new Integers(offset, values, bytes));
                if (values == 1 && bytes <= word) {
                    tags.single.put(entries.u16(entry), integer(entries, entry + 4 + word, bytes));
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
