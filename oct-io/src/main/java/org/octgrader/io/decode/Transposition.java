package org.octgrader.io.decode;

import java.lang.invoke.MethodHandles;
import java.lang.invoke.VarHandle;
import java.nio.ByteOrder;
import org.jspecify.annotations.Nullable;
import org.octgrader.scan.BScan;
import org.octgrader.scan.GreyImage;

/** Turns data stored A-scan by A-scan into a B-scan. */
public final class Transposition {
    private static final VarHandle LONGS = MethodHandles.byteArrayViewVarHandle(long[].class, ByteOrder.LITTLE_ENDIAN);

    private Transposition() {}

    /** Returns the B-scan for a plane that has a row for each A-scan, and a table as for {@link Plane#toGrey}. */
    public static BScan.Builder bScan(Plane aScans, byte @Nullable [] table, Reading reading) {
        int width = aScans.height();
        int height = aScans.width();
        return BScan.builder(upright(aScans.levels(table), width, height))
                .raw(
                        reading.rawValues()
                                ? aScans.rearranged(width, height, i -> i % width * height + i / width)
                                        .toRaw()
                                : null);
    }

    /** Returns the picture of a given size for grey levels that run A-scan by A-scan. */
    public static GreyImage upright(byte[] aScans, int width, int height) {
        return GreyImage.adopt(width, height, transpose(aScans, height, width));
    }

    // Blocks of 8 x 8 bytes are turned inside eight longs, which is several times as fast as moving single bytes.
    private static byte[] transpose(byte[] from, int columns, int rows) {
        byte[] to = new byte[from.length];
        for (int y = 0; y + 8 <= rows; y += 8) {
            for (int x = 0; x + 8 <= columns; x += 8) {
                turnBlock(from, y * columns + x, columns, to, x * rows + y, rows);
            }
        }
        for (int y = 0; y < rows; y++) {
            for (int x = y < (rows & ~7) ? columns & ~7 : 0; x < columns; x++) {
                to[x * rows + y] = from[y * columns + x];
            }
        }
        return to;
    }

    private static void turnBlock(byte[] from, int source, int sourceStride, byte[] to, int target, int targetStride) {
        long a = (long) LONGS.get(from, source);
        long b = (long) LONGS.get(from, source + sourceStride);
        long c = (long) LONGS.get(from, source + 2 * sourceStride);
        long d = (long) LONGS.get(from, source + 3 * sourceStride);
        long e = (long) LONGS.get(from, source + 4 * sourceStride);
        long f = (long) LONGS.get(from, source + 5 * sourceStride);
        long g = (long) LONGS.get(from, source + 6 * sourceStride);
        long h = (long) LONGS.get(from, source + 7 * sourceStride);
        long low = 0xFFFFFFFFL;
        turnHalf(
                (a & low) | (e << 32),
                (b & low) | (f << 32),
                (c & low) | (g << 32),
                (d & low) | (h << 32),
                to,
                target,
                targetStride);
        turnHalf(
                (a >>> 32) | (e & ~low),
                (b >>> 32) | (f & ~low),
                (c >>> 32) | (g & ~low),
                (d >>> 32) | (h & ~low),
                to,
                target + 4 * targetStride,
                targetStride);
    }

    private static void turnHalf(long a, long b, long c, long d, byte[] to, int target, int stride) {
        long pairs = 0x0000FFFF0000FFFFL;
        turnQuarter((a & pairs) | ((c & pairs) << 16), (b & pairs) | ((d & pairs) << 16), to, target, stride);
        turnQuarter(
                ((a >>> 16) & pairs) | (c & ~pairs),
                ((b >>> 16) & pairs) | (d & ~pairs),
                to,
                target + 2 * stride,
                stride);
    }

    private static void turnQuarter(long a, long b, byte[] to, int target, int stride) {
        long singles = 0x00FF00FF00FF00FFL;
        LONGS.set(to, target, (a & singles) | ((b & singles) << 8));
        LONGS.set(to, target + stride, ((a >>> 8) & singles) | (b & ~singles));
    }
}
