package org.octgrader.io.testing;

import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.charset.StandardCharsets;

/** Builds the bytes of a test file, at its end or at fixed positions. Little-endian by default. */
public final class Packer {
    private ByteBuffer bytes;
    private int length;

    /** Starts empty. */
    public Packer() {
        this(0);
    }

    /** Starts with some zeros. */
    public Packer(int length) {
        bytes = ByteBuffer.allocate(Math.max(64, length)).order(ByteOrder.LITTLE_ENDIAN);
        this.length = length;
    }

    /** Starts with a copy of a file, to be edited with {@link #at}. */
    public static Packer of(byte[] content) {
        return new Packer().put(content);
    }

    public Packer order(ByteOrder order) {
        bytes.order(order);
        return this;
    }

    public Packer at(int position) {
        bytes.position(position);
        return this;
    }

    public int length() {
        return length;
    }

    public Packer u8(int value) {
        room(1).put((byte) value);
        return this;
    }

    public Packer u16(int... values) {
        for (int value : values) {
            room(2).putShort((short) value);
        }
        return this;
    }

    public Packer i32(int... values) {
        for (int value : values) {
            room(4).putInt(value);
        }
        return this;
    }

    public Packer i64(long value) {
        room(8).putLong(value);
        return this;
    }

    public Packer f32(double... values) {
        for (double value : values) {
            room(4).putFloat((float) value);
        }
        return this;
    }

    public Packer f64(double... values) {
        for (double value : values) {
            room(8).putDouble(value);
        }
        return this;
    }

    public Packer text(String text) {
        return put(text.getBytes(StandardCharsets.ISO_8859_1));
    }

    public Packer put(byte[] content) {
        room(content.length).put(content);
        return this;
    }

    public byte[] toArray() {
        byte[] content = new byte[length];
        bytes.get(0, content);
        return content;
    }

    private ByteBuffer room(int count) {
        int position = bytes.position();
        if (count > bytes.remaining()) {
            bytes = ByteBuffer.allocate(position + count + position / 2)
                    .order(bytes.order())
                    .put(toArray())
                    .position(position);
        }
        length = Math.max(length, position + count);
        return bytes;
    }
}
