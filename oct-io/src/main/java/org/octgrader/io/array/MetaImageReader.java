package org.octgrader.io.array;

import java.nio.ByteOrder;
import java.nio.charset.StandardCharsets;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.octgrader.errors.MissingInputException;
import org.octgrader.io.decode.Stated;
import org.octgrader.io.spi.ScanReader;
import org.octgrader.io.spi.ScanSource;
import org.octgrader.io.spi.StoredSeries;

/** Reads MetaImage, the format of ITK and of the RETOUCH set: an .mha, or an .mhd with its voxels in a file beside it. */
public final class MetaImageReader implements ScanReader {
    private static final Pattern START = Pattern.compile("(?m)^[ \\t]*NDims\\s*=");
    private static final Pattern LINE = Pattern.compile("(?md)^[ \\t]*(\\w+)[ \\t]*=(.*)\\n?");
    private static final int LONGEST_HEADER = 1 << 16;
    private static final String DATA_FILE = "ElementDataFile";

    @Override
    public String format() {
        return "MetaImage";
    }

    @Override
    public boolean recognises(ScanSource source) {
        return START.matcher(source.head(256)).find();
    }

    @Override
    public List<StoredSeries> open(ScanSource source) {
        Map<String, String> header = new HashMap<>();
        int end = 0;
        // The name of the data file is the last line.
        Matcher line = LINE.matcher(source.head(LONGEST_HEADER));
        while (!header.containsKey(DATA_FILE) && line.find()) {
            header.put(line.group(1), line.group(2).strip());
            end = line.end();
        }
        String dataFile = header.get(DATA_FILE);
        if (dataFile == null || !header.containsKey("DimSize")) {
            throw source.malformed("is a MetaImage header that is cut short, or lacks DimSize or " + DATA_FILE);
        } else if (!header.getOrDefault("ElementNumberOfChannels", "1").equals("1")
                || "false".equalsIgnoreCase(header.get("BinaryData"))
                || dataFile.matches("LIST\\b.*|.*%\\d*d.*")) {
            throw source.unsupported(
                    "is a MetaImage in colour, in text, or with a file for each slice",
                    "Save it as one grey .mha file");
        }
        List<Axis> axes = Axis.of(
                source,
                Arrays.stream(numbers(header.get("DimSize")))
                        .mapToLong(size -> (long) size)
                        .toArray(),
                numbers(header.getOrDefault("ElementSpacing", header.getOrDefault("ElementSize", ""))));
        VoxelType type = VoxelType.find(source, one -> one.metaImageName.equals(header.get("ElementType")));
        long length = Axis.voxels(axes) * type.bytes;
        boolean local = dataFile.equalsIgnoreCase("LOCAL");
        ScanSource data = local ? source : beside(source, dataFile);
        long skipped = (long) Stated.number(header.getOrDefault("HeaderSize", "0"));
        // A header size of -1 says that the voxels are the last bytes of the file.
        long offset = skipped < 0 ? data.size() - length : skipped > 0 || !local ? skipped : end;
        ByteOrder order = isTrue(header, "BinaryDataByteOrderMSB") || isTrue(header, "ElementByteOrderMSB")
                ? ByteOrder.BIG_ENDIAN
                : ByteOrder.LITTLE_ENDIAN;
        if (isTrue(header, "CompressedData")) {
            return ArraySeries.of(new VoxelArray(
                    Compressed.inflate(data, Math.max(0, Math.min(offset, data.size())), length),
                    0,
                    type,
                    order,
                    axes));
        }
        return ArraySeries.of(new VoxelArray(data, offset, type, order, axes));
    }

    // Only the last part of the name is used, and only in the folder of the header.
    private static ScanSource beside(ScanSource header, String bytes) {
        String path = new String(bytes.getBytes(StandardCharsets.ISO_8859_1), StandardCharsets.UTF_8);
        return header.sibling(path.substring(Math.max(path.lastIndexOf('/'), path.lastIndexOf('\\')) + 1))
                .orElseThrow(
                        () -> new MissingInputException(
                                header.name(),
                                "refers to a data file that is not in its folder",
                                "Keep the .raw file beside the .mhd file under its stated name, and read it from its path or a ZIP"));
    }

    private static boolean isTrue(Map<String, String> header, String key) {
        return header.getOrDefault(key, "").matches("(?i)true|1");
    }

    private static double[] numbers(String text) {
        return Stream.of(text.split("\\s+")).mapToDouble(Stated::number).toArray();
    }
}
