package org.octgrader.io.heidelberg;

import java.nio.charset.StandardCharsets;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Deque;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import org.octgrader.io.decode.Fields;
import org.octgrader.io.decode.Limits;
import org.octgrader.io.spi.ScanSource;

/** Finds the records of an E2E container: by its directories, and by their signatures where those are damaged. */
final class E2eContainer {
    static final String MAGIC = "CMDb";
    static final String MULTI_VOLUME_MAGIC = "E2EMultipleVolumeFile";

    private static final int MASTER_DIRECTORY = 36;
    private static final int DIRECTORY_HEADER = 52;
    private static final int ENTRY = 44;
    private static final int LARGEST_INLINE_VALUE = 4;
    private static final int HEADER_CHECKSUM = 0x8765431C;
    private static final int SEARCH_BLOCK = 64 * 1024;

    private final ScanSource source;
    // Every stored offset counts from here.
    private final long base;
    private final List<E2eRecord> listed = new ArrayList<>();
    private final Map<Long, E2eRecord> damagedByEntryOffset = new HashMap<>();
    private final List<E2eRecord> records = new ArrayList<>();
    private final List<String> warnings = new ArrayList<>();

    E2eContainer(ScanSource source) {
        this.source = source;
        base = source.head(MAGIC.length()).equals(MAGIC) ? 0 : 64;
        boolean chainIsWhole = readDirectories();
        if (!chainIsWhole) {
            warnings.add("the directory is damaged or missing, so the records were found by searching the file");
            recover(entryOffset -> true);
        } else if (!damagedByEntryOffset.isEmpty()) {
            warnings.add(damagedByEntryOffset.size() + " directory entries are damaged");
            // Other unlisted records were deleted or replaced, and are to stay so.
            recover(damagedByEntryOffset::containsKey);
        }
        records.addAll(listed);
    }

    /** Returns the sound records; of two with the same key, the later one holds. */
    List<E2eRecord> records() {
        return records;
    }

    /** Returns what the directory says of records that are nowhere to be found. */
    Collection<E2eRecord> lost() {
        return damagedByEntryOffset.values();
    }

    List<String> warnings() {
        return warnings;
    }

    private boolean readDirectories() {
        Deque<Long> oldestFirst = new ArrayDeque<>();
        Set<Long> seen = new HashSet<>();
        long slots = 0;
        long next = source.contains(base + MASTER_DIRECTORY, DIRECTORY_HEADER)
                ? Fields.read(source, base + MASTER_DIRECTORY, DIRECTORY_HEADER).u32(40)
                : 0;
        while (next != 0 && seen.add(next) && source.contains(base + next, DIRECTORY_HEADER)) {
            Fields header = Fields.read(source, base + next, DIRECTORY_HEADER);
            slots += header.u32(36);
            if (!header.text(0, 12).equals("MDbDir")
                    || slots > Limits.RECORDS
                    || !source.contains(base + next + DIRECTORY_HEADER, header.u32(36) * ENTRY)) {
                break;
            }
            oldestFirst.push(next);
            next = header.u32(44);
        }
        oldestFirst.forEach(this::readEntries);
        return next == 0 && !(listed.isEmpty() && damagedByEntryOffset.isEmpty());
    }

    private void readEntries(long directory) {
        long count = Fields.read(source, base + directory, DIRECTORY_HEADER).u32(36);
        Fields entries = Fields.read(source, base + directory + DIRECTORY_HEADER, count * ENTRY);
        for (int at = 0; at < entries.length(); at += ENTRY) {
            if (entries.u32(at + 8) > LARGEST_INLINE_VALUE) {
                E2eRecord record = E2eRecord.of(
                        source, base + entries.u32(at + 4), entries.u32(at + 8), entries.slice(at + 16, 24));
                if (record.isSound()) {
                    listed.add(record);
                } else {
                    damagedByEntryOffset.put(directory + DIRECTORY_HEADER + at, record);
                }
            }
        }
    }

    // Steps from record to record, and searches only where that fails, so that it reads few pixels.
    private void recover(Predicate<Long> wantedEntryOffset) {
        Set<Long> known = listed.stream().map(E2eRecord::offset).collect(Collectors.toSet());
        for (long at = search(base); at < source.size(); ) {
            Fields header = Fields.read(source, at, E2eRecord.HEADER);
            long payload = at + E2eRecord.HEADER;
            long next = isHeader(payload + header.u32(24)) ? payload + header.u32(24) : search(payload);
            if (!known.contains(at) && wantedEntryOffset.test(header.u32(16))) {
                records.add(E2eRecord.of(source, at, Math.min(header.u32(24), next - payload), header.slice(32, 24)));
                damagedByEntryOffset.remove(header.u32(16));
                Limits.checkCount(source, records.size(), Limits.RECORDS, "records");
            }
            at = next;
        }
    }

    private long search(long from) {
        for (long start = from; start < source.size(); start += SEARCH_BLOCK - E2eRecord.MAGIC.length()) {
            String block = new String(
                    source.read(start, Math.min(SEARCH_BLOCK, source.size() - start)), StandardCharsets.ISO_8859_1);
            for (int hit = block.indexOf(E2eRecord.MAGIC); hit >= 0; hit = block.indexOf(E2eRecord.MAGIC, hit + 1)) {
                if (isHeader(start + hit)) {
                    return start + hit;
                }
            }
        }
        return source.size();
    }

    private boolean isHeader(long at) {
        if (!source.contains(at, E2eRecord.HEADER)) {
            return false;
        }
        Fields header = Fields.read(source, at, E2eRecord.HEADER);
        return header.text(0, 12).equals(E2eRecord.MAGIC)
                && (header.i32(56) == HEADER_CHECKSUM + header.i32(16) || header.u32(20) == at - base);
    }
}
