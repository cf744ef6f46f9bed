package org.octgrader.io.array;

import java.nio.ByteOrder;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import org.octgrader.io.decode.Fields;
import org.octgrader.io.decode.Limits;
import org.octgrader.io.decode.Stated;
import org.octgrader.io.spi.ScanReader;
import org.octgrader.io.spi.ScanSource;
import org.octgrader.io.spi.StoredSeries;

/** Reads an array that NumPy saved. Nothing in it is evaluated or unpickled. */
public final class NpyReader implements ScanReader {
    private static final Pattern TYPE = Pattern.compile("'descr':\\s*'([<>|=])(\\w+)'");
    private static final Pattern SHAPE = Pattern.compile("'shape':\\s*\\(([\\d,L\\s]*)\\)");
    private static final Pattern FORTRAN_ORDER = Pattern.compile("'fortran_order':\\s*True");
    private static final Pattern NUMBER = Pattern.compile("\\d+");

    @Override
    public String format() {
        return "NumPy";
    }

    @Override
    public boolean recognises(ScanSource source) {
        return source.head(6).equals("\223NUMPY");
    }

    @Override
    public List<StoredSeries> open(ScanSource source) {
        Fields start = Fields.read(source, 0, 12);
        boolean firstVersion = start.u8(6) == 1;
        int textStart = firstVersion ? 10 : 12;
        long length = firstVersion ? start.u16(8) : start.u32(8);
        Limits.checkCount(source, length, 1 << 16, "bytes of header");
        String header = Fields.read(source, textStart, length).text(0, (int) length);
        Matcher shape = SHAPE.matcher(header);
        if (!shape.find()) {
            throw source.malformed("has a NumPy header that is damaged");
        }
        Matcher stated = TYPE.matcher(header);
        boolean simple = stated.find();
        VoxelType type = VoxelType.find(source, one -> simple && one.numpyName.equals(stated.group(2)));
        long[] sizes = NUMBER.matcher(shape.group(1))
                .results()
                .mapToLong(size -> (long) Stated.number(size.group()))
                .toArray();
        return ArraySeries.of(new VoxelArray(
                source,
                textStart + length,
                type,
                stated.group(1).equals(">") ? ByteOrder.BIG_ENDIAN : ByteOrder.LITTLE_ENDIAN,
                axes(source, sizes, FORTRAN_ORDER.matcher(header).find())));
    }

    /** The usual shape is (B-scans, depth, A-scans) or (depth, A-scans), whichever index is the fastest in the file. */
    private static List<Axis> axes(ScanSource source, long[] shape, boolean firstIsFastest) {
        if (!firstIsFastest) {
            return Axis.of(
                    source,
                    IntStream.range(0, shape.length)
                            .mapToLong(i -> shape[shape.length - 1 - i])
                            .toArray(),
                    new double[0]);
        }
        List<Axis> axes = new ArrayList<>(Axis.of(source, shape, new double[0]));
        Collections.reverse(axes.subList(0, Math.min(3, shape.length)));
        return axes;
    }
}
