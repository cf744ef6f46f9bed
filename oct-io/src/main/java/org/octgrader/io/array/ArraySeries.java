package org.octgrader.io.array;

import java.nio.ByteBuffer;
import java.util.List;
import java.util.Optional;
import java.util.function.IntFunction;
import org.octgrader.io.decode.ExportNotes;
import org.octgrader.io.decode.Limits;
import org.octgrader.io.decode.Plane;
import org.octgrader.io.decode.Reading;
import org.octgrader.io.decode.SeriesPlan;
import org.octgrader.io.decode.Stated;
import org.octgrader.io.decode.ToneTables;
import org.octgrader.io.decode.ValueScales;
import org.octgrader.io.spi.StoredSeries;
import org.octgrader.scan.BScan;
import org.octgrader.scan.Distance;
import org.octgrader.scan.IntensityScale;
import org.octgrader.scan.RawImage;
import org.octgrader.scan.ScanPattern;
import org.octgrader.scan.Spacing;

/** Makes a series of an array of voxels, whichever format held it. */
final class ArraySeries {
    private final VoxelArray array;
    private final AxisRoles roles;
    private final int width;
    private final int height;
    private final double slope;
    private final double intercept;

    private ArraySeries(VoxelArray array, AxisRoles roles, double slope, double intercept) {
        this.array = array;
        this.roles = roles;
        this.slope = slope;
        this.intercept = intercept;
        width = roles.aScans().size();
        height = roles.depth().size();
    }

    static List<StoredSeries> of(VoxelArray array) {
        return of(array, 1, 0, "");
    }

    /** A value is {@code slope * stored + intercept}. The notes are any that an export left in the file. */
    static List<StoredSeries> of(VoxelArray array, double slope, double intercept, String notes) {
        List<Axis> axes = array.axes();
        Optional<ExportNotes> exported = ExportNotes.parse(
                notes, axes.get(0).size(), axes.get(1).size(), axes.get(2).size());
        AxisRoles roles =
                exported.isPresent() ? AxisRoles.usual(array) : array.content().whileOpen(() -> AxisRoles.find(array));
        ArraySeries series = new ArraySeries(array, roles, slope, intercept);
        SeriesPlan plan = new SeriesPlan(array.content(), series.width, series.height);
        int count = roles.bScans().size();
        Distance across = count > 1 || exported.isPresent() ? stored(roles.bScans()) : Distance.UNKNOWN;
        plan.addFrames(count, new Spacing(stored(roles.aScans()), stored(roles.depth()), across));
        plan.decoder(reading -> series.decoder(reading, exported.isPresent()));
        if (exported.isPresent()) {
            exported.get().restoreDetails(plan.details());
            exported.get().restore(plan);
        } else {
            roles.notice().ifPresent(notice -> plan.warn(notice.code(), notice.text()));
            plan.details().pattern(across.millimetres().isPresent() ? ScanPattern.RASTER : null);
        }
        return List.of(plan.toSeries());
    }

    private static Distance stored(Axis axis) {
        return Stated.distance(axis.millimetres(), Distance.Origin.STORED);
    }

    private IntFunction<BScan.Builder> decoder(Reading reading, boolean exported) {
        IntFunction<ByteBuffer> frames = frames();
        int count = roles.bScans().size();
        boolean plain = slope == 1 && intercept == 0;
        if (plain && array.type() == VoxelType.U8) {
            IntFunction<Plane> planes =
                    index -> Plane.of(width, height, frames.apply(index).array());
            return exported
                    ? index -> reading.bScan(planes.apply(index), null)
                    : reading.toned(count, planes, ToneTables::forDisplayValues);
        } else if (plain && array.type() == VoxelType.U16) {
            return reading.toned(count, index -> words(frames.apply(index)), ToneTables::forDisplayValues);
        }
        IntFunction<RawImage> values = index -> values(frames.apply(index));
        IntensityScale scale = ValueScales.guess(
                        List.copyOf(Reading.sample(count, values).values()), reading)
                .orElse(IntensityScale.DISPLAY_8_BIT);
        return index -> {
            RawImage raw = values.apply(index);
            return BScan.builder(raw.display(scale)).raw(reading.rawValues() ? raw : null);
        };
    }

    /** Returns what gives the voxels of a B-scan, row by row. */
    private IntFunction<ByteBuffer> frames() {
        long pixels = (long) width * height;
        Limits.checkHeap(array.content().name(), 4 * pixels * (array.type().bytes + Float.BYTES));
        long step = roles.bScans().stride();
        if (step < pixels && roles.bScans().size() > 1) {
            // Each B-scan is spread over the whole file.
            Limits.checkHeap(array.content().name(), Axis.voxels(array.axes()) * (2L * array.type().bytes + 1));
            ByteBuffer all = array.read(0, Axis.voxels(array.axes()));
            return index -> gather(all, index * step);
        }
        return roles.aScans().stride() == 1 && roles.depth().stride() == width
                ? index -> array.read(index * step, pixels)
                : index -> gather(array.read(index * step, pixels), 0);
    }

    private ByteBuffer gather(ByteBuffer voxels, long first) {
        int bytes = array.type().bytes;
        byte[] to = new byte[width * height * bytes];
        int next = 0;
        for (int y = 0; y < height; y++) {
            for (int x = 0; x < width; x++) {
                int at = (int) (first
                                + y * roles.depth().stride()
                                + x * roles.aScans().stride())
                        * bytes;
                for (int i = 0; i < bytes; i++) {
                    to[next++] = voxels.get(at + i);
                }
            }
        }
        return ByteBuffer.wrap(to).order(array.order());
    }

    private Plane words(ByteBuffer frame) {
        short[] samples = new short[width * height];
        frame.asShortBuffer().get(samples);
        return Plane.of(width, height, samples);
    }

    private RawImage values(ByteBuffer frame) {
        float[] values = new float[width * height];
        for (int i = 0; i < values.length; i++) {
            values[i] = (float) (slope * array.type().get(frame, i * array.type().bytes) + intercept);
        }
        return RawImage.adopt(width, height, values);
    }
}
