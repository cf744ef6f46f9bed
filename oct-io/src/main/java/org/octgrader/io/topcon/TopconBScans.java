package org.octgrader.io.topcon;

import java.nio.ByteOrder;
import java.util.ArrayList;
import java.util.List;
import java.util.function.IntFunction;
import org.octgrader.io.codec.Page;
import org.octgrader.io.codec.Pictures;
import org.octgrader.io.decode.Fields;
import org.octgrader.io.decode.Limits;
import org.octgrader.io.decode.Plane;
import org.octgrader.io.decode.Reading;
import org.octgrader.io.decode.ToneTables;
import org.octgrader.io.spi.ScanSource;
import org.octgrader.scan.BScan;

/** The chunk that holds the B-scans: JPEG 2000 in an .fda, raw 16-bit samples in an .fds. */
final class TopconBScans {
    private static final int FIRST_CODESTREAM = 25;

    private final TopconChunks.Chunk chunk;
    private final boolean compressed;
    private final int mode;
    private final int width;
    private final int height;
    private final int stated;
    private final List<Long> offsets = new ArrayList<>();

    TopconBScans(TopconChunks.Chunk chunk) {
        this.chunk = chunk;
        ScanSource source = chunk.source();
        compressed = chunk.name().equals("@IMG_JPEG");
        Fields header = chunk.fields(FIRST_CODESTREAM);
        mode = header.u8(0);
        width = header.i32(compressed ? 9 : 1);
        height = header.i32(compressed ? 13 : 5);
        stated = header.i32(compressed ? 17 : 13);
        Limits.checkImage(source, width, height);
        Limits.checkCount(source, stated, Limits.B_SCANS, "B-scans");
        if (!compressed && header.i32(9) != 16) {
            throw source.malformed("states B-scans of " + header.i32(9) + " bits, where Topcon writes 16");
        }
        long at = compressed ? FIRST_CODESTREAM : chunk.name().equals("@IMG_SCAN_02") ? 30 : 22;
        while (offsets.size() < stated && chunk.holds(at, compressed ? 4 : 1)) {
            long length =
                    compressed ? 4 + Fields.read(source, chunk.offset() + at, 4).u32(0) : 2L * width * height;
            if (!chunk.holds(at, length)) {
                break;
            }
            offsets.add(chunk.offset() + at);
            at += length;
        }
        if (offsets.isEmpty()) {
            throw source.malformed("ends before its first B-scan does");
        }
    }

    int mode() {
        return mode;
    }

    int width() {
        return width;
    }

    int height() {
        return height;
    }

    int stated() {
        return stated;
    }

    int present() {
        return offsets.size();
    }

    IntFunction<BScan.Builder> decoder(Reading reading) {
        ScanSource source = chunk.source();
        if (compressed) {
            return index -> {
                long at = offsets.get(index);
                Page page = Pictures.embedded(
                        source, at + 4, Fields.read(source, at, 4).u32(0));
                return reading.bScan(page.decode().toBScan(source, reading).requireSize(source, width, height), null);
            };
        }
        IntFunction<Plane> words =
                index -> Plane.readWords(source, offsets.get(index), width, height, ByteOrder.LITTLE_ENDIAN);
        byte[] table =
                ToneTables.fitted(List.copyOf(Reading.sample(present(), words).values()));
        return index -> reading.rawValues()
                ? reading.bScan(words.apply(index), table)
                : reading.bScan(Plane.readLevels(source, offsets.get(index), width, height, table), null);
    }
}
