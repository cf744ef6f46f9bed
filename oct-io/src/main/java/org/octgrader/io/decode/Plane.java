package org.octgrader.io.decode;

import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.ShortBuffer;
import java.util.function.IntUnaryOperator;
import org.jspecify.annotations.Nullable;
import org.octgrader.io.spi.ScanSource;
import org.octgrader.scan.GreyImage;
import org.octgrader.scan.RawImage;

/** One channel of unsigned 8-bit or 16-bit samples, row by row. It owns its array, and may hand it on. */
public sealed interface Plane {
    int width();

    int height();

    int get(int index);

    /** Maps each sample through a table of 65536 grey levels; with no table, keeps the leading 8 bits. */
    byte[] levels(byte @Nullable [] table);

    /** Returns the {@link #levels} as a picture. */
    default GreyImage toGrey(byte @Nullable [] table) {
        return GreyImage.adopt(width(), height(), levels(table));
    }

    /** Returns a plane of the given size whose sample i is the sample {@code origin(i)} of this one. */
    Plane rearranged(int width, int height, IntUnaryOperator origin);

    default boolean isWide() {
        return this instanceof Wide;
    }

    default RawImage toRaw() {
        float[] values = new float[width() * height()];
        for (int i = 0; i < values.length; i++) {
            values[i] = get(i);
        }
        return RawImage.adopt(width(), height(), values);
    }

    /** Returns this plane, unless its size is not the one that the rest of the file states. */
    default Plane requireSize(ScanSource source, int width, int height) {
        if (width() != width || height() != height) {
            throw source.malformed(
                    "has an image of " + width() + " x " + height() + " where it states " + width + " x " + height);
        }
        return this;
    }

    static Plane of(int width, int height, byte[] samples) {
        return new Narrow(width, height, samples);
    }

    static Plane of(int width, int height, short[] samples) {
        return new Wide(width, height, samples);
    }

    static Plane readBytes(ScanSource source, long offset, int width, int height) {
        Limits.checkImage(source, width, height);
        return of(width, height, source.read(offset, (long) width * height));
    }

    static Wide readWords(ScanSource source, long offset, int width, int height, ByteOrder order) {
        Limits.checkImage(source, width, height);
        if (!source.contains(offset, 2L * width * height)) {
            throw source.malformed("ends inside an image");
        }
        ShortBuffer samples = ShortBuffer.allocate(width * height);
        source.readInPieces(
                offset,
                2L * width * height,
                piece -> samples.put(piece.order(order).asShortBuffer()));
        return new Wide(width, height, samples.array());
    }

    /** Returns the {@link #levels} of little-endian 16-bit samples, without ever holding all of those. */
    static Plane readLevels(ScanSource source, long offset, int width, int height, byte[] table) {
        Limits.checkImage(source, width, height);
        ByteBuffer grey = ByteBuffer.allocate(width * height);
        short[] words = new short[4096];
        source.readInPieces(offset, 2L * width * height, piece -> {
            for (ShortBuffer samples = piece.asShortBuffer(); samples.hasRemaining(); ) {
                int count = Math.min(words.length, samples.remaining());
                samples.get(words, 0, count);
                lookUp(words, count, table, grey.array(), grey.position());
                grey.position(grey.position() + count);
            }
        });
        return of(width, height, grey.array());
    }

    private static void lookUp(short[] words, int count, byte[] table, byte[] grey, int start) {
        for (int i = 0; i < count; i++) {
            grey[start + i] = table[words[i] & 0xFFFF];
        }
    }

    /** 8-bit samples. */
    @SuppressWarnings("ArrayRecordComponent") // Never compared or printed.
    record Narrow(int width, int height, byte[] samples) implements Plane {
        @Override
        public int get(int index) {
            return samples[index] & 0xFF;
        }

        @Override
        public byte[] levels(byte @Nullable [] table) {
            if (table == null) {
                return samples;
            }
            byte[] grey = new byte[samples.length];
            for (int i = 0; i < grey.length; i++) {
                grey[i] = table[samples[i] & 0xFF];
            }
            return grey;
        }

        @Override
        public Plane rearranged(int newWidth, int newHeight, IntUnaryOperator origin) {
            byte[] moved = new byte[newWidth * newHeight];
            for (int i = 0; i < moved.length; i++) {
                moved[i] = samples[origin.applyAsInt(i)];
            }
            return new Narrow(newWidth, newHeight, moved);
        }
    }

    /** 16-bit samples. */
    @SuppressWarnings("ArrayRecordComponent") // Never compared or printed.
    record Wide(int width, int height, short[] samples) implements Plane {
        @Override
        public int get(int index) {
            return samples[index] & 0xFFFF;
        }

        @Override
        public byte[] levels(byte @Nullable [] table) {
            byte[] levels = table == null ? ToneTables.LeadingByte.TABLE : table;
            byte[] grey = new byte[samples.length];
            lookUp(samples, samples.length, levels, grey, 0);
            return grey;
        }

        @Override
        public Plane rearranged(int newWidth, int newHeight, IntUnaryOperator origin) {
            short[] moved = new short[newWidth * newHeight];
            for (int i = 0; i < moved.length; i++) {
                moved[i] = samples[origin.applyAsInt(i)];
            }
            return new Wide(newWidth, newHeight, moved);
        }
    }
}
