package org.octgrader.io.codec;

import java.lang.invoke.MethodHandles;
import java.lang.invoke.VarHandle;
import java.nio.ByteOrder;

/**
 * The LZW of TIFF 6.0, section 13. Most strings in a speckled picture are short, so the table holds the first 8 bytes of
 * each in a long, and a code is decoded by one write. The rest of a longer string is copied from where it was last
 * written. Not thread-safe.
 */
final class Lzw {
    /** Bytes that the input must have to spare at its end, because it is read 4 at a time. */
    static final int SLACK = 4;

    private static final int CLEAR = 256;
    private static final int END = 257;
    private static final int CODES = 4096;
    private static final VarHandle WORDS = MethodHandles.byteArrayViewVarHandle(long[].class, ByteOrder.LITTLE_ENDIAN);
    private static final VarHandle BITS = MethodHandles.byteArrayViewVarHandle(int[].class, ByteOrder.BIG_ENDIAN);

    private final long[] heads = new long[CODES];
    private final int[] lengths = new int[CODES];
    private final int[] starts = new int[CODES];
    private final byte[] out;

    /** Makes a decoder for strips of up to this many bytes. */
    Lzw(int capacity) {
        out = new byte[capacity + Long.BYTES];
        for (int value = 0; value < CLEAR; value++) {
            heads[value] = value;
            lengths[value] = 1;
        }
        // An end before the strip is full then fails as a string that does not fit.
        lengths[END] = Integer.MAX_VALUE;
    }

    /** Returns the last strip, and at least 8 spare bytes after it. */
    byte[] output() {
        return out;
    }

    /** Decodes a strip, and returns whether it gave exactly the wanted number of bytes. */
    boolean decode(byte[] in, int inLength, int wanted) {
        int at = 0;
        int bit = 0;
        int width = 9;
        int next = END + 1;
        // Each new entry is the last string and the first byte of the next. Until that comes, this many bytes are
        // known.
        int known = Long.BYTES;
        while (at < wanted && bit + width <= 8 * inLength) {
            int code = ((int) BITS.get(in, bit >>> 3) << (bit & 7)) >>> (32 - width);
            bit += width;
            if (code == CLEAR) {
                width = 9;
                next = END + 1;
                known = Long.BYTES;
                continue;
            }
            int length = lengths[code];
            if (code >= next || length > wanted - at) {
                return false;
            }
            if (known < Long.BYTES) {
                heads[next - 1] |= (heads[code] & 0xFF) << (8 * known);
            }
            long head = heads[code];
            WORDS.set(out, at, head);
            if (length > Long.BYTES) {
                System.arraycopy(out, starts[code] + Long.BYTES, out, at + Long.BYTES, length - Long.BYTES);
            }
            known = Long.BYTES;
            if (next < CODES) {
                heads[next] = head;
                lengths[next] = length + 1;
                starts[next++] = at;
                known = length;
                if (next == 1 << width && next < CODES) {
                    width++;
                }
            }
            at += length;
        }
        return at == wanted;
    }
}
