package org.octgrader.io.topcon;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import org.octgrader.io.decode.Fields;
import org.octgrader.io.decode.Limits;
import org.octgrader.io.decode.ReadAhead;
import org.octgrader.io.spi.ScanSource;

/** The named chunks of a Topcon file. Their order is free, names can repeat, and payloads grow with the software. */
final class TopconChunks {
    private static final int USUAL_START = 15;
    private static final int LARGEST_METADATA = 4096;
    private static final Pattern NAME = Pattern.compile("@\\w+");

    /** The payload of a chunk, cut to what the file holds of it. */
    record Chunk(ScanSource source, String name, long offset, long length) {
        /** Reads the start of the payload, where its fixed fields are. */
        Fields fields(int count) {
            return Fields.read(source, offset, Math.min(count, length));
        }

        boolean holds(long position, long count) {
            return position >= 0 && count >= 0 && count <= length - position;
        }
    }

    private final ScanSource source;
    private final ReadAhead file;
    private final List<Chunk> chunks = new ArrayList<>();
    private final boolean endsBadly;

    TopconChunks(ScanSource source) {
        this.source = source;
        file = new ReadAhead(source, 512);
        // Some devices write a header of another length.
        long at = IntStream.concat(IntStream.of(USUAL_START), IntStream.range(4, 64))
                .filter(start -> chunkAt(start).isPresent())
                .findFirst()
                .orElseThrow(() -> source.malformed("has no Topcon chunk after its header"));
        for (Optional<Chunk> next = chunkAt(at); next.isPresent(); next = chunkAt(at)) {
            chunks.add(next.get());
            Limits.checkCount(source, chunks.size(), Limits.RECORDS, "chunks");
            at = next.get().offset() + next.get().length();
        }
        endsBadly = at == source.size() || file.at(at, 1).u8(0) != 0;
    }

    private Optional<Chunk> chunkAt(long at) {
        int nameLength = source.contains(at, 1) ? file.at(at, 1).u8(0) : 0;
        if (nameLength == 0 || !source.contains(at, nameLength + 5)) {
            return Optional.empty();
        }
        Fields header = file.at(at + 1, nameLength + 4);
        String name = header.text(0, nameLength);
        long payload = at + 1 + header.length();
        return name.length() == nameLength && NAME.matcher(name).matches()
                ? Optional.of(
                        new Chunk(source, name, payload, Math.min(header.u32(nameLength), source.size() - payload)))
                : Optional.empty();
    }

    boolean endsBadly() {
        return endsBadly;
    }

    List<Chunk> all(String name) {
        return chunks.stream().filter(chunk -> chunk.name().equals(name)).toList();
    }

    /** Returns the first chunk of the first name that has one. */
    Optional<Chunk> find(String... names) {
        return Arrays.stream(names).flatMap(name -> all(name).stream()).findFirst();
    }

    /** Returns the fields of a small chunk, which are empty where there is none. */
    Fields fields(String... names) {
        return find(names).map(chunk -> chunk.fields(LARGEST_METADATA)).orElse(Fields.wrap(source, new byte[0]));
    }
}
