package org.octgrader.io.matlab;

import java.io.BufferedInputStream;
import java.io.EOFException;
import java.io.IOException;
import java.io.InputStream;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.IntStream;
import java.util.zip.Inflater;
import java.util.zip.InflaterInputStream;
import org.octgrader.errors.MalformedInputException;
import org.octgrader.io.decode.Fields;
import org.octgrader.io.decode.Limits;
import org.octgrader.io.decode.SourceStream;
import org.octgrader.io.spi.ScanSource;

/**
 * A real numeric array of a version 5 MAT file, which is streamed so that it is never in memory as doubles. The first
 * index runs fastest.
 *
 * @param offset where its element starts
 * @param valuesStart where its values start within the element, once inflated
 * @param type the type that the values are stored in, which may be narrower than their class
 */
record MatVariable(
        ScanSource source, ByteOrder order, long offset, String name, List<Integer> shape, int type, long valuesStart) {
    static final int UINT8 = 2;

    private static final int HEADER = 128;
    private static final int MATRIX = 14;
    private static final int COMPRESSED = 15;
    private static final int LONGEST_PREAMBLE = 512;
    private static final int MAX_VARIABLES = 1000;
    // No deflate stream expands further.
    private static final int MAX_EXPANSION = 1032;
    private static final int[] BYTES_BY_TYPE = {0, 1, 1, 2, 2, 4, 4, 4, 0, 8};

    /** Lists the numeric arrays by name, reading only the first bytes of each. */
    static Map<String, MatVariable> list(ScanSource source) {
        ByteOrder order = Fields.read(source, 126, 2).u8(0) == 'I' ? ByteOrder.LITTLE_ENDIAN : ByteOrder.BIG_ENDIAN;
        Map<String, MatVariable> variables = new HashMap<>();
        long at = HEADER;
        for (int count = 0; count < MAX_VARIABLES && source.contains(at, 8); count++) {
            try (InputStream element = open(source, order, at)) {
                Fields preamble = Fields.wrap(source, element.readNBytes(LONGEST_PREAMBLE))
                        .in(order);
                parse(source, order, at, preamble).ifPresent(variable -> variables.put(variable.name(), variable));
            } catch (IOException | MalformedInputException e) {
                if (variables.isEmpty()) {
                    throw source.malformed("has a MAT variable that is cut short or damaged", e);
                }
                break;
            }
            at += 8 + Fields.read(source, at, 8).in(order).u32(4);
        }
        return variables;
    }

    private static Optional<MatVariable> parse(ScanSource source, ByteOrder order, long offset, Fields matrix) {
        int matlabClass = matrix.i32(16) & 0xFF;
        boolean complex = (matrix.i32(16) & 0x800) != 0;
        if (matrix.i32(0) != MATRIX || matlabClass < 6 || matlabClass > 15 || complex) {
            return Optional.empty();
        }
        Fields dimensions = matrix.slice(32, matrix.i32(28));
        List<Integer> shape = IntStream.range(0, dimensions.length() / 4)
                .mapToObj(i -> dimensions.i32(4 * i))
                .toList();
        int at = 32 + padded(dimensions.length());
        // An element of up to four bytes shares its tag with its length.
        int shortName = matrix.i32(at) >>> 16;
        Fields name = shortName > 0 ? matrix.slice(at + 4, shortName) : matrix.slice(at + 8, matrix.i32(at + 4));
        at += shortName > 0 ? 8 : 8 + padded(name.length());
        int type = matrix.i32(at) & 0xFFFF;
        int values = at + (matrix.i32(at) >>> 16 > 0 ? 4 : 8);
        return type < BYTES_BY_TYPE.length && BYTES_BY_TYPE[type] > 0
                ? Optional.of(new MatVariable(source, order, offset, name.text(0, name.length()), shape, type, values))
                : Optional.empty();
    }

    private static int padded(int length) {
        return (length + 7) & ~7;
    }

    private static InputStream open(ScanSource source, ByteOrder order, long offset) {
        Fields tag = Fields.read(source, offset, 8).in(order);
        return tag.i32(0) == COMPRESSED
                ? new BufferedInputStream(inflated(SourceStream.of(source, offset + 8, tag.u32(4))), LONGEST_PREAMBLE)
                : SourceStream.of(source, offset, 8 + tag.u32(4));
    }

    // With the default of 512 bytes of input at a time, zlib spends much of its time on copying its window.
    private static InputStream inflated(InputStream compressed) {
        return new InflaterInputStream(compressed, new Inflater(), 16 * 1024) {
            @Override
            public void close() {
                inf.end();
            }
        };
    }

    /** Returns the size along an axis; trailing axes of size 1 are not stored. */
    int size(int axis) {
        return axis < shape.size() ? shape.get(axis) : 1;
    }

    InputStream openValues() throws IOException {
        InputStream element = open(source, order, offset);
        element.skipNBytes(valuesStart);
        return element;
    }

    /** Reads the next values from a stream that {@link #openValues} gave. */
    float[] next(InputStream values, int count) throws IOException {
        int bytes = BYTES_BY_TYPE[type];
        if ((long) count * bytes > MAX_EXPANSION * source.size()) {
            throw new EOFException();
        }
        Limits.checkHeap(source.name(), 8L * count);
        float[] numbers = new float[count];
        byte[] block = new byte[8192 * bytes];
        ByteBuffer stored = ByteBuffer.wrap(block).order(order);
        for (int done = 0; done < count; ) {
            int length = Math.min(8192, count - done);
            if (values.readNBytes(block, 0, length * bytes) < length * bytes) {
                throw new EOFException();
            }
            for (int i = 0; i < length; i++) {
                numbers[done++] = number(stored, i * bytes);
            }
        }
        return numbers;
    }

    private float number(ByteBuffer stored, int at) {
        return switch (type) {
            case 1 -> stored.get(at);
            case UINT8 -> stored.get(at) & 0xFF;
            case 3 -> stored.getShort(at);
            case 4 -> stored.getShort(at) & 0xFFFF;
            case 5 -> (float) stored.getInt(at);
            case 6 -> (float) Integer.toUnsignedLong(stored.getInt(at));
            case 7 -> stored.getFloat(at);
            default -> (float) stored.getDouble(at);
        };
    }
}
