package org.octgrader.io.array;

import java.io.IOException;
import java.io.InputStream;
import java.util.zip.GZIPInputStream;
import java.util.zip.InflaterInputStream;
import org.octgrader.errors.MalformedInputException;
import org.octgrader.io.decode.Fields;
import org.octgrader.io.decode.Limits;
import org.octgrader.io.decode.SourceStream;
import org.octgrader.io.spi.ScanSource;

/** Inflates the compressed voxels of an array file into memory. */
final class Compressed {
    // Deflate cannot shrink anything by more than this.
    private static final int BEST_RATIO = 1032;

    private Compressed() {}

    static boolean isGzip(ScanSource source, long offset) {
        return source.contains(offset, 2) && Fields.read(source, offset, 2).u16(0) == 0x8B1F;
    }

    /** Returns the first bytes that a gzip file inflates to, or fewer where it is short or damaged. */
    static byte[] head(ScanSource source, int length) {
        try (InputStream in = open(source, 0)) {
            return in.readNBytes(length);
        } catch (IOException e) {
            return new byte[0];
        }
    }

    /** Inflates a zlib or gzip stream of a known length, and tests its checksum. */
    static ScanSource inflate(ScanSource source, long offset, long length) {
        if (length > BEST_RATIO * (source.size() - offset)) {
            throw cutShort(source);
        } else if (length > Limits.inMemory()) {
            throw source.unsupported(
                    "inflates to more than " + (Limits.inMemory() >> 20) + " MB", "Save it uncompressed");
        }
        byte[] content = new byte[(int) length];
        try (InputStream in = open(source, offset)) {
            if (in.readNBytes(content, 0, content.length) < content.length) {
                throw cutShort(source);
            } else if (in.read() >= 0) {
                throw source.malformed("holds more voxels than its header states");
            }
        } catch (IOException e) {
            throw cutShort(source);
        }
        return ScanSource.of(content, source.name());
    }

    private static InputStream open(ScanSource source, long offset) throws IOException {
        InputStream packed = SourceStream.of(source, offset, source.size());
        return isGzip(source, offset) ? new GZIPInputStream(packed, 1 << 16) : new InflaterInputStream(packed);
    }

    private static MalformedInputException cutShort(ScanSource source) {
        return source.malformed("has compressed voxels that are cut short or damaged");
    }
}
