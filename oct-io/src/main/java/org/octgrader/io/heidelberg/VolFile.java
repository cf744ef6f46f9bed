package org.octgrader.io.heidelberg;

import java.nio.FloatBuffer;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;
import org.octgrader.io.decode.Fields;
import org.octgrader.io.decode.Limits;
import org.octgrader.io.decode.Plane;
import org.octgrader.io.decode.Reading;
import org.octgrader.io.decode.ScanGeometry;
import org.octgrader.io.decode.SeriesPlan;
import org.octgrader.io.decode.Stated;
import org.octgrader.io.spi.ScanSource;
import org.octgrader.scan.BScan;
import org.octgrader.scan.Distance;
import org.octgrader.scan.IntensityScale;
import org.octgrader.scan.Patient;
import org.octgrader.scan.Photograph;
import org.octgrader.scan.RawImage;
import org.octgrader.scan.ScanPath;
import org.octgrader.scan.ScanPattern;
import org.octgrader.scan.Spacing;

/** The layout of a .vol file: a header, the localizer, then for each B-scan a header with boundaries, and floats. */
final class VolFile {
    /** Old versions of eyepy write this in place of both signatures. */
    static final String EYEPY_MAGIC = "ep-v";

    private static final int HEADER = 2048;
    private static final int BLOCK_FIELDS = 60;

    private final ScanSource source;
    private final Fields header;
    private final boolean fromEyepy;
    private final int version;
    private final int width;
    private final int height;
    private final long firstBlock;
    private final long blockHeader;
    private final Map<Integer, ScanPath> paths = new HashMap<>();

    VolFile(ScanSource source) {
        this.source = source;
        header = Fields.read(source, 0, HEADER);
        fromEyepy = header.text(0, 4).equals(EYEPY_MAGIC);
        version = fromEyepy ? 103 : (int) Stated.number(header.text(8, 3));
        width = header.i32(12);
        height = header.i32(20);
        firstBlock = HEADER + (long) header.i32(48) * header.i32(52);
        blockHeader = fromEyepy ? Fields.read(source, firstBlock, 16).u32(12) : header.u32(100);
    }

    SeriesPlan plan() {
        SeriesPlan plan = new SeriesPlan(source, width, height);
        int stated = header.i32(16);
        Limits.checkCount(source, stated, Limits.B_SCANS, "B-scans");
        if (blockHeader < BLOCK_FIELDS || firstBlock < HEADER) {
            throw source.malformed("has a damaged header");
        }
        int count = (int) Math.min(stated, (source.size() - firstBlock) / blockSize());
        if (count < 1) {
            throw source.malformed("ends before its first B-scan does");
        }
        plan.missing(stated - count);
        int pattern = header.i32(96);
        for (int index = 0; index < count; index++) {
            // Pattern 6 is a star followed by three circles.
            readPath(index, pattern == 2 || (pattern == 6 && index >= stated - 3));
        }
        ScanGeometry geometry = ScanGeometry.of(paths);
        ScanPattern known = statedPattern(pattern);
        geometry.applyTo(plan, known);
        boolean raster = (known == null ? geometry.pattern() : known) == ScanPattern.RASTER;
        Distance across = raster && stated > 1
                ? Stated.firstKnown(stored(32), Stated.distance(geometry.step(), Distance.Origin.DERIVED))
                : Distance.UNKNOWN;
        for (int index = 0; index < count; index++) {
            Distance along = pattern == 6 && paths.get(index) instanceof ScanPath.Circle circle
                    ? Stated.distance(circle.length() / width, Distance.Origin.DERIVED)
                    : stored(24);
            plan.addFrame(index, new Spacing(along, stored(40), across));
        }
        describe(plan);
        plan.decoder(reading -> index -> decode(index, reading));
        return plan;
    }

    private void describe(SeriesPlan plan) {
        Spectralis.describeDevice(plan, "");
        plan.details()
                .laterality(Stated.eye(header.text(84, 4)))
                .focusDioptres(Spectralis.focus(header.f64(76)))
                .acquisitionTime(Spectralis.fileTime(header, 88));
        if (version > 100) {
            plan.details().patient(Patient.of(header.text(140, 21), "", "", Spectralis.oleDate(header.f64(164)), null));
        }
        if (firstBlock > HEADER) {
            plan.addPhotograph(
                    () -> new Photograph(List.of(Plane.readBytes(source, HEADER, header.i32(48), header.i32(52))
                            .toGrey(null))));
        }
    }

    private static @Nullable ScanPattern statedPattern(int code) {
        return switch (code) {
            case 1 -> ScanPattern.LINE;
            case 2 -> ScanPattern.CIRCLE;
            case 3, 4 -> ScanPattern.RASTER;
            case 5, 6 -> ScanPattern.RADIAL;
            default -> null;
        };
    }

    private Distance stored(int offset) {
        return Stated.distance(header.f64(offset), Distance.Origin.STORED);
    }

    private long blockSize() {
        return blockHeader + 4L * width * height;
    }

    private void readPath(int index, boolean circle) {
        Fields block = Fields.read(source, firstBlock + index * blockSize(), BLOCK_FIELDS);
        if (hasSignature(block)) {
            ScanGeometry.path(circle, block.f64(16), block.f64(24), block.f64(32), block.f64(40))
                    .ifPresent(path -> paths.put(index, path));
        }
    }

    private boolean hasSignature(Fields block) {
        return fromEyepy || block.text(0, 7).equals("HSF-BS-");
    }

    private BScan.Builder decode(int index, Reading reading) {
        long start = firstBlock + index * blockSize();
        Fields block = Fields.read(source, start, blockHeader);
        if (!hasSignature(block)) {
            throw source.malformed("has no B-scan signature where its header says that one starts");
        }
        BScan.Builder bScan = pixels(start + blockHeader, reading)
                .path(ScanGeometry.inPixels(paths.get(index), header.f64(56), header.f64(64)))
                .vendorQuality(version > 100 ? Spectralis.quality(block.f32(56)) : Double.NaN);
        reading.optional("the layer boundaries", () -> {
            for (int slot = 0; slot < block.i32(48); slot++) {
                Spectralis.addBoundary(bScan, slot, block.floats(block.i32(52) + 4 * slot * width, width));
            }
        });
        return bScan;
    }

    private BScan.Builder pixels(long offset, Reading reading) {
        if (fromEyepy) {
            float[] values = Fields.read(source, offset, 4L * width * height).floats(0, width * height);
            if (IntStream.range(0, values.length).anyMatch(i -> values[i] >= 2 && values[i] < 256)) {
                RawImage greyLevels = RawImage.adopt(width, height, values);
                return BScan.builder(greyLevels.display(IntensityScale.DISPLAY_8_BIT))
                        .raw(reading.rawValues() ? greyLevels : null);
            }
        }
        LinearFrame frame = new LinearFrame(width, height, 1, reading);
        float[] values = new float[2048];
        source.readInPieces(offset, 4L * width * height, piece -> {
            for (FloatBuffer floats = piece.asFloatBuffer(); floats.hasRemaining(); ) {
                int count = Math.min(values.length, floats.remaining());
                floats.get(values, 0, count);
                frame.append(values, count);
            }
        });
        return frame.toBScan();
    }
}
