package org.octgrader.io.codec;

import java.lang.invoke.MethodHandles;
import java.lang.invoke.VarHandle;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.Arrays;
import java.util.Optional;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.octgrader.io.decode.Plane;
import org.octgrader.io.spi.ScanSource;

/**
 * Decodes the kind of TIFF that HEYEX exports: 8-bit grey or RGB, in LZW strips. The ImageIO readers take several times
 * as long over such a volume as grading it does. Every other kind of page, and any that is irregular, is left to them.
 */
final class LzwStrips {
    private static final int LZW = 5;
    private static final int LARGEST_STRIP = 1 << 26;
    private static final VarHandle WORDS = MethodHandles.byteArrayViewVarHandle(long[].class, ByteOrder.LITTLE_ENDIAN);

    private final ScanSource source;
    private final TiffDirectories.Directory tags;
    private final int width;
    private final int height;
    private final int channels;
    private final int rowsPerStrip;
    private final boolean differences;

    private LzwStrips(ScanSource source, TiffDirectories.Directory tags) {
        this.source = source;
        this.tags = tags;
        width = (int) tags.value(TiffDirectories.WIDTH, 0);
        height = (int) tags.value(TiffDirectories.HEIGHT, 0);
        channels = (int) tags.value(TiffDirectories.SAMPLES_PER_PIXEL, 1);
        rowsPerStrip = (int) Math.max(1, Math.min(height, tags.value(TiffDirectories.ROWS_PER_STRIP, height)));
        differences = tags.value(TiffDirectories.PREDICTOR, 1) == 2;
    }

    /** Takes a page whose size has been checked. */
    static Optional<Channels> decode(ScanSource source, TiffDirectories.Directory tags) {
        LzwStrips page = new LzwStrips(source, tags);
        return page.isOfThisKind() ? page.decodeStrips() : Optional.empty();
    }

    private boolean isOfThisKind() {
        long photometric = tags.value(TiffDirectories.PHOTOMETRIC, 0);
        long[] bits = tags.values(TiffDirectories.BITS_PER_SAMPLE);
        return tags.value(TiffDirectories.COMPRESSION, 1) == LZW
                && ((channels == 1 && photometric == 1) || (channels == 3 && photometric == 2))
                && bits.length > 0
                && Arrays.stream(bits).allMatch(count -> count == 8)
                && Arrays.stream(tags.values(TiffDirectories.SAMPLE_FORMAT)).allMatch(format -> format == 1)
                && (differences || tags.value(TiffDirectories.PREDICTOR, 1) == 1)
                && tags.value(TiffDirectories.PLANAR_CONFIGURATION, 1) == 1
                && tags.value(TiffDirectories.FILL_ORDER, 1) == 1
                && tags.value(TiffDirectories.TILE_WIDTH, 0) == 0
                && (long) rowsPerStrip * width * channels <= LARGEST_STRIP;
    }

    private Optional<Channels> decodeStrips() {
        long[] offsets = tags.values(TiffDirectories.STRIP_OFFSETS);
        long[] lengths = tags.values(TiffDirectories.STRIP_LENGTHS);
        int strips = (height + rowsPerStrip - 1) / rowsPerStrip;
        if (offsets.length != strips
                || lengths.length != strips
                || IntStream.range(0, strips)
                        .anyMatch(i -> !source.contains(offsets[i], lengths[i]) || lengths[i] > LARGEST_STRIP)) {
            return Optional.empty();
        }
        int rowBytes = width * channels;
        Lzw lzw = new Lzw(rowsPerStrip * rowBytes);
        ByteBuffer packed =
                ByteBuffer.allocate((int) Arrays.stream(lengths).max().orElse(0) + Lzw.SLACK);
        // A grey picture that is stored as RGB gets one plane, until a coloured pixel is met.
        byte[][] planes = {new byte[width * height]};
        for (int strip = 0, y = 0; strip < strips; strip++) {
            int rows = Math.min(rowsPerStrip, height - y);
            source.readInPieces(offsets[strip], lengths[strip], packed.clear()::put);
            if (!lzw.decode(packed.array(), packed.position(), rows * rowBytes)) {
                return Optional.empty();
            }
            for (int row = 0; row < rows; row++, y++) {
                int from = row * rowBytes;
                if (planes.length < channels && !copyIfGrey(lzw.output(), from, planes[0], y * width)) {
                    planes = new byte[][] {planes[0], planes[0].clone(), planes[0].clone()};
                }
                for (int channel = 0; planes.length == channels && channel < channels; channel++) {
                    copy(lzw.output(), from + channel, planes[channel], y * width);
                }
            }
        }
        return Optional.of(new Channels(
                Stream.of(planes).map(plane -> Plane.of(width, height, plane)).toList()));
    }

    /** Copies the red of an RGB row, and returns whether green and blue are the same. */
    private boolean copyIfGrey(byte[] strip, int from, byte[] plane, int to) {
        int carried = differences ? -1 : 0;
        int level = 0;
        long colour = 0;
        // Two pixels at a time. The decoder leaves room to read past the last.
        int pairs = width / 2;
        for (int pair = 0; pair < pairs; pair++) {
            long two = (long) WORDS.get(strip, from + 6 * pair);
            colour |= two ^ (two >>> 8);
            level = (level & carried) + (int) two;
            plane[to + 2 * pair] = (byte) level;
            level = (level & carried) + (int) (two >>> 24);
            plane[to + 2 * pair + 1] = (byte) level;
        }
        if (width % 2 == 1) {
            long one = (long) WORDS.get(strip, from + 6 * pairs);
            colour |= (one ^ (one >>> 8)) & 0xFFFF;
            plane[to + width - 1] = (byte) ((level & carried) + (int) one);
        }
        // These bytes hold red against green, and green against blue, of each pixel.
        return (colour & 0xFF_FF_00_FF_FFL) == 0;
    }

    private void copy(byte[] strip, int from, byte[] plane, int to) {
        int carried = differences ? -1 : 0;
        int level = 0;
        for (int x = 0; x < width; x++) {
            level = (level & carried) + strip[from + channels * x];
            plane[to + x] = (byte) level;
        }
    }
}
