package org.octgrader.io.topcon;

import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.function.Supplier;
import org.octgrader.io.codec.Channels;
import org.octgrader.io.codec.Pictures;
import org.octgrader.io.decode.Fields;
import org.octgrader.io.decode.Limits;
import org.octgrader.io.decode.Plane;
import org.octgrader.io.spi.ScanSource;
import org.octgrader.scan.Photograph;

/** The infrared and colour fundus pictures of a Topcon file, whose channels are stored blue first. */
final class TopconPhotographs {
    private static final int MAX_PER_CHUNK = 16;

    private final TopconChunks chunks;
    private final List<Supplier<Photograph>> photographs = new ArrayList<>();
    private final boolean hasInfrared;

    TopconPhotographs(TopconChunks chunks) {
        this.chunks = chunks;
        boolean compressed =
                chunks.find("@IMG_JPEG", "@IMG_FUNDUS", "@FDA_FILE_INFO").isPresent();
        chunks.all("@IMG_TRC_02").forEach(chunk -> add(chunk, 17, compressed));
        hasInfrared = !photographs.isEmpty();
        chunks.all("@IMG_FUNDUS").forEach(chunk -> add(chunk, 20, true));
        chunks.all("@IMG_OBS").forEach(chunk -> add(chunk, 17, false));
    }

    /** Returns the pictures, the infrared ones first. */
    List<Supplier<Photograph>> all() {
        return photographs;
    }

    /** Returns left, top, right and bottom of the scan on the first picture; empty where the file has none. */
    Fields scanBox() {
        Fields boxes = chunks.fields("@REGIST_INFO", "@REGIST_SCAN_02");
        int offset = chunks.find("@REGIST_INFO").isPresent() ? (hasInfrared ? 57 : 9) : (hasInfrared ? 16 : 0);
        return !photographs.isEmpty() && boxes.has(offset, 16) ? boxes.slice(offset, 16) : boxes.slice(0, 0);
    }

    private void add(TopconChunks.Chunk chunk, int firstLength, boolean compressed) {
        Fields header = chunk.fields(16);
        ScanSource source = chunk.source();
        long at = firstLength;
        for (int i = 0; chunk.holds(at, 4) && i < Math.min(header.u32(12), MAX_PER_CHUNK); i++) {
            long start = chunk.offset() + at + 4;
            if (compressed) {
                long length = Fields.read(source, start - 4, 4).u32(0);
                photographs.add(
                        () -> redFirst(Pictures.embedded(source, start, length).decode()));
                at += 4 + length;
            } else {
                // One length covers all the raw pictures.
                int number = i;
                photographs.add(() -> redFirst(raw(chunk, header, start, number)));
            }
        }
    }

    private static Channels raw(TopconChunks.Chunk chunk, Fields header, long start, int number) {
        Limits.checkImage(chunk.source(), header.u32(0), header.u32(4));
        int channels = header.i32(8) == 8 ? 1 : 3;
        int rowBytes = channels * header.i32(0);
        long size = rowBytes * header.u32(4);
        if (!chunk.holds(start - chunk.offset() + number * size, size)) {
            throw chunk.source().malformed("has a photograph that is larger than its chunk");
        }
        Plane stored = Plane.readBytes(chunk.source(), start + number * size, rowBytes, header.i32(4));
        return channels == 1 ? new Channels(List.of(stored)) : Channels.deinterleave(stored);
    }

    private static Photograph redFirst(Channels blueFirst) {
        List<Plane> planes = new ArrayList<>(blueFirst.planes());
        Collections.reverse(planes);
        return new Channels(planes).toPhotograph();
    }
}
