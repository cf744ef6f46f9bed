package org.octgrader.io.array;

import java.nio.ByteOrder;
import java.nio.charset.StandardCharsets;
import java.util.List;
import java.util.Optional;
import java.util.function.IntToDoubleFunction;
import java.util.function.IntToLongFunction;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.octgrader.io.decode.ExportNotes;
import org.octgrader.io.decode.Fields;
import org.octgrader.io.decode.Limits;
import org.octgrader.io.spi.ScanReader;
import org.octgrader.io.spi.ScanSource;
import org.octgrader.io.spi.StoredSeries;

/** Reads NIfTI-1 and NIfTI-2 in one file, plain or in gzip. Its orientation is not used, as writers rarely set it for an eye. */
public final class NiftiReader implements ScanReader {
    static final int HEADER_1 = 348;
    static final int COMMENT_EXTENSION = 6;

    private static final int HEADER_2 = 540;

    @Override
    public String format() {
        return "NIfTI";
    }

    @Override
    public boolean recognises(ScanSource source) {
        return header(source).isPresent();
    }

    private static Optional<Fields> header(ScanSource source) {
        Fields head = Compressed.isGzip(source, 0)
                ? Fields.wrap(source, Compressed.head(source, HEADER_2))
                : Fields.read(source, 0, Math.min(HEADER_2, source.size()));
        return Stream.of(ByteOrder.LITTLE_ENDIAN, ByteOrder.BIG_ENDIAN)
                .map(head::in)
                .filter(fields -> fields.has(0, HEADER_1))
                .filter(fields -> (fields.i32(0) == HEADER_1
                                && fields.text(344, 4).equals("n+1"))
                        || (fields.i32(0) == HEADER_2 && fields.text(4, 4).equals("n+2")))
                .findFirst();
    }

    @Override
    public List<StoredSeries> open(ScanSource source) {
        Fields header = header(source).orElseThrow(() -> source.malformed("has no NIfTI header"));
        boolean first = header.i32(0) == HEADER_1;
        ByteOrder order = header.u8(0) == 0 ? ByteOrder.BIG_ENDIAN : ByteOrder.LITTLE_ENDIAN;
        IntToLongFunction dim = i -> first ? header.u16(40 + 2 * i) : header.i64(16 + 8 * i);
        // Through its decimal form, a float of 0.0039 becomes the double 0.0039.
        IntToDoubleFunction pixdim =
                i -> first ? Double.parseDouble(Float.toString(header.f32(76 + 4 * i))) : header.f64(104 + 8 * i);
        double unit = switch ((first ? header.u8(123) : header.i32(500)) & 7) {
            case 1 -> 1000;
            case 3 -> 0.001;
            default -> 1;
        };
        Limits.checkCount(source, dim.applyAsLong(0), 7, "dimensions");
        List<Axis> axes = Axis.of(
                source,
                IntStream.rangeClosed(1, (int) dim.applyAsLong(0))
                        .mapToLong(dim)
                        .toArray(),
                IntStream.rangeClosed(1, 7)
                        .mapToDouble(pixdim)
                        .map(step -> step == 1 ? 1 : step * unit)
                        .toArray());
        VoxelType type = VoxelType.find(source, one -> one.niftiCode == header.u16(first ? 70 : 12));
        int extensions = header.i32(0) + 4;
        long offset = Math.max(extensions, Math.min(1L << 40, first ? (long) header.f32(108) : header.i64(168)));
        ScanSource content = Compressed.isGzip(source, 0)
                ? Compressed.inflate(source, 0, offset + Axis.voxels(axes) * type.bytes)
                : source;
        VoxelArray array = new VoxelArray(content, offset, type, order, axes);
        double slope = first ? header.f32(112) : header.f64(176);
        double intercept = first ? header.f32(116) : header.f64(184);
        boolean scaled = slope != 0 && Double.isFinite(slope + intercept);
        return ArraySeries.of(array, scaled ? slope : 1, scaled ? intercept : 0, firstComment(array, extensions));
    }

    private static String firstComment(VoxelArray array, int start) {
        Fields extension = Fields.read(array.content(), start, Math.min(array.offset() - start, ExportNotes.LONGEST))
                .in(array.order());
        return extension.has(0, 16) && extension.i32(4) == COMMENT_EXTENSION && extension.i32(0) > 8
                ? extension.text(8, extension.i32(0) - 8, StandardCharsets.UTF_8)
                : "";
    }
}
