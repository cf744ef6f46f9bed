package org.octgrader.io.decode;

import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.charset.Charset;
import org.octgrader.errors.MalformedInputException;
import org.octgrader.io.spi.ScanSource;

/** A header or record in memory. Reading past its end is a {@link MalformedInputException}. Little-endian by default. */
public final class Fields {
    public static final Charset WINDOWS_1252 = Charset.forName("windows-1252");

    private final ScanSource source;
    private final ByteBuffer bytes;

    private Fields(ScanSource source, ByteBuffer bytes) {
        this.source = source;
        this.bytes = bytes;
    }

    public static Fields read(ScanSource source, long offset, long length) {
        return wrap(source, source.read(offset, length));
    }

    public static Fields wrap(ScanSource source, byte[] bytes) {
        return new Fields(source, ByteBuffer.wrap(bytes).order(ByteOrder.LITTLE_ENDIAN));
    }

    public Fields in(ByteOrder order) {
        return new Fields(source, bytes.duplicate().order(order));
    }

    public Fields slice(int offset, int length) {
        return new Fields(source, bytes.slice(checked(offset, length), length).order(bytes.order()));
    }

    public int length() {
        return bytes.limit();
    }

    public boolean has(long offset, long length) {
        return offset >= 0 && length >= 0 && length <= bytes.limit() - offset;
    }

    public int u8(int offset) {
        return bytes.get(checked(offset, 1)) & 0xFF;
    }

    public int u16(int offset) {
        return bytes.getShort(checked(offset, 2)) & 0xFFFF;
    }

    public int i32(int offset) {
        return bytes.getInt(checked(offset, 4));
    }

    public long u32(int offset) {
        return Integer.toUnsignedLong(i32(offset));
    }

    public long i64(int offset) {
        return bytes.getLong(checked(offset, 8));
    }

    /** Returns NaN where the record is too short, as records written by older software are. */
    public float f32(int offset) {
        return has(offset, 4) ? bytes.getFloat(offset) : Float.NaN;
    }

    /** Returns NaN where the record is too short. */
    public double f64(int offset) {
        return has(offset, 8) ? bytes.getDouble(offset) : Double.NaN;
    }

    public float[] floats(int offset, int count) {
        int start = checked(offset, 4L * count);
        float[] values = new float[count];
        bytes.slice(start, 4 * count).order(bytes.order()).asFloatBuffer().get(values);
        return values;
    }

    /** Returns Windows-1252 text up to its first NUL, or as much of it as the record holds. */
    public String text(int offset, int length) {
        return text(offset, length, WINDOWS_1252);
    }

    public String text(int offset, int length, Charset charset) {
        if (offset >= length()) {
            return "";
        }
        String text = charset.decode(bytes.slice(offset, Math.min(length, length() - offset)))
                .toString();
        int end = text.indexOf('\0');
        return (end < 0 ? text : text.substring(0, end)).strip();
    }

    private int checked(int offset, long length) {
        if (!has(offset, length)) {
            throw source.malformed("has a header or record that is too short for what it should hold");
        }
        return offset;
    }
}
