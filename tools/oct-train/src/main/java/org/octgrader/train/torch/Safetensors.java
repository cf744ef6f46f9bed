package org.octgrader.train.torch;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.channels.FileChannel;
import java.nio.file.Path;
import org.octgrader.errors.MalformedInputException;
import org.octgrader.errors.MissingInputException;
import org.octgrader.errors.UnsupportedInputException;

/** Reads float32 tensors from a safetensors file: a length, a JSON index, then the values. */
public final class Safetensors {
    private static final int LONGEST_INDEX = 16 << 20;
    private static final String REMEDY = "Give float32 weights of the same architecture, in a safetensors file";

    private final String source;
    private final JsonNode index;
    private final ByteBuffer data;

    private Safetensors(String source, JsonNode index, ByteBuffer data) {
        this.source = source;
        this.index = index;
        this.data = data;
    }

    public static Safetensors open(Path file) {
        ByteBuffer bytes;
        try (FileChannel channel = FileChannel.open(file)) {
            bytes = channel.map(FileChannel.MapMode.READ_ONLY, 0, Math.min(channel.size(), Integer.MAX_VALUE));
        } catch (IOException e) {
            throw new MissingInputException(file.toString(), "cannot be opened", "Check the path", e);
        }
        long length = bytes.remaining() < Long.BYTES
                ? -1
                : bytes.order(ByteOrder.LITTLE_ENDIAN).getLong();
        if (length < 2 || length > Math.min(LONGEST_INDEX, bytes.remaining())) {
            throw new MalformedInputException(file.toString(), "is not a safetensors file", REMEDY);
        }
        byte[] json = new byte[(int) length];
        bytes.get(json);
        try {
            return new Safetensors(file.toString(), new ObjectMapper().readTree(json), bytes.slice());
        } catch (IOException e) {
            throw new MalformedInputException(file.toString(), "has no readable index of tensors", REMEDY, e);
        }
    }

    /** Returns the length of a tensor along one axis, or 0 where there is none. */
    public int size(String name, int axis) {
        return index.path(name).path("shape").path(axis).asInt();
    }

    /** Returns a tensor's values in row-major order; it must have {@code count} of them. */
    public float[] values(String name, int count) {
        JsonNode entry = index.path(name);
        long start = entry.path("data_offsets").path(0).asLong();
        long end = entry.path("data_offsets").path(1).asLong();
        if (!entry.path("dtype").asText().equals("F32") || end - start != (long) count * Float.BYTES) {
            throw new UnsupportedInputException(
                    source, "has no float32 tensor " + name + " of " + count + " values", REMEDY);
        }
        if (start < 0 || end < start || end > data.limit()) {
            throw new MalformedInputException(source, "ends before tensor " + name, "Fetch the file again");
        }
        float[] values = new float[count];
        data.slice((int) start, count * Float.BYTES)
                .order(ByteOrder.LITTLE_ENDIAN)
                .asFloatBuffer()
                .get(values);
        return values;
    }
}
