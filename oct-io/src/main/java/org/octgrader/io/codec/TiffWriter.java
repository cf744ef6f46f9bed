package org.octgrader.io.codec;

import java.io.IOException;
import java.io.OutputStream;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.function.Function;
import javax.imageio.plugins.tiff.BaselineTIFFTagSet;
import org.octgrader.errors.UnsupportedInputException;
import org.octgrader.scan.BScan;
import org.octgrader.scan.OctVolume;

/**
 * Streams a volume as a TIFF of uncompressed grey pages: speckle hardly compresses, and every program reads them. The
 * writer of ImageIO would hold the whole file in memory, and copies floats one call at a time.
 */
public final class TiffWriter {
    private static final int HEADER = 8;
    private static final int ENTRIES = 13;
    private static final int RESOLUTION = 2 + 12 * ENTRIES + 4 + 2;
    private static final int DIRECTORY = RESOLUTION + 8;
    private static final int SHORT = 3;
    private static final int LONG = 4;
    private static final int RATIONAL = 5;

    private TiffWriter() {}

    public static void writeGrey(OctVolume volume, OutputStream out) throws IOException {
        write(volume, 1, bScan -> bScan.image().toArray(), out);
    }

    public static void writeFloats(OctVolume volume, OutputStream out) throws IOException {
        ByteBuffer page = ByteBuffer.allocate(Float.BYTES * volume.width() * volume.height())
                .order(ByteOrder.LITTLE_ENDIAN);
        write(
                volume,
                Float.BYTES,
                bScan -> {
                    page.asFloatBuffer().put(bScan.raw().orElseThrow().toArray());
                    return page.array();
                },
                out);
    }

    private static void write(OctVolume volume, int sampleBytes, Function<BScan, byte[]> samples, OutputStream out)
            throws IOException {
        long pixelBytes = (long) sampleBytes * volume.width() * volume.height();
        // A directory has to start at an even offset.
        long pageBytes = DIRECTORY + pixelBytes + pixelBytes % 2;
        long end = HEADER + pageBytes * volume.bScans().size();
        if (end > 0xFFFFFFFFL) {
            throw new UnsupportedInputException(
                    "the volume", "takes " + (end >> 20) + " MB, and a TIFF file holds 4,095", "Export it as PNG");
        }
        out.write(new byte[] {'I', 'I', 42, 0, HEADER, 0, 0, 0});
        long at = HEADER;
        for (BScan bScan : volume.bScans()) {
            out.write(directory(volume, sampleBytes, at, at + pageBytes == end ? 0 : at + pageBytes));
            out.write(samples.apply(bScan));
            out.write(new byte[(int) (pixelBytes % 2)]);
            at += pageBytes;
        }
        out.flush();
    }

    private static byte[] directory(OctVolume volume, int sampleBytes, long at, long next) {
        ByteBuffer directory = ByteBuffer.allocate(DIRECTORY).order(ByteOrder.LITTLE_ENDIAN);
        directory.putShort((short) ENTRIES);
        entry(directory, BaselineTIFFTagSet.TAG_IMAGE_WIDTH, LONG, volume.width());
        entry(directory, BaselineTIFFTagSet.TAG_IMAGE_LENGTH, LONG, volume.height());
        entry(directory, BaselineTIFFTagSet.TAG_BITS_PER_SAMPLE, SHORT, 8L * sampleBytes);
        entry(directory, BaselineTIFFTagSet.TAG_COMPRESSION, SHORT, BaselineTIFFTagSet.COMPRESSION_NONE);
        entry(
                directory,
                BaselineTIFFTagSet.TAG_PHOTOMETRIC_INTERPRETATION,
                SHORT,
                BaselineTIFFTagSet.PHOTOMETRIC_INTERPRETATION_BLACK_IS_ZERO);
        entry(directory, BaselineTIFFTagSet.TAG_STRIP_OFFSETS, LONG, at + DIRECTORY);
        entry(directory, BaselineTIFFTagSet.TAG_SAMPLES_PER_PIXEL, SHORT, 1);
        entry(directory, BaselineTIFFTagSet.TAG_ROWS_PER_STRIP, LONG, volume.height());
        entry(
                directory,
                BaselineTIFFTagSet.TAG_STRIP_BYTE_COUNTS,
                LONG,
                (long) sampleBytes * volume.width() * volume.height());
        entry(directory, BaselineTIFFTagSet.TAG_X_RESOLUTION, RATIONAL, at + RESOLUTION);
        entry(directory, BaselineTIFFTagSet.TAG_Y_RESOLUTION, RATIONAL, at + RESOLUTION);
        entry(directory, BaselineTIFFTagSet.TAG_RESOLUTION_UNIT, SHORT, BaselineTIFFTagSet.RESOLUTION_UNIT_NONE);
        entry(
                directory,
                BaselineTIFFTagSet.TAG_SAMPLE_FORMAT,
                SHORT,
                sampleBytes == 1
                        ? BaselineTIFFTagSet.SAMPLE_FORMAT_UNSIGNED_INTEGER
                        : BaselineTIFFTagSet.SAMPLE_FORMAT_FLOATING_POINT);
        return directory
                .putInt((int) next)
                .position(RESOLUTION)
                .putInt(1)
                .putInt(1)
                .array();
    }

    private static void entry(ByteBuffer directory, int tag, int type, long value) {
        directory.putShort((short) tag).putShort((short) type).putInt(1).putInt((int) value);
    }
}
