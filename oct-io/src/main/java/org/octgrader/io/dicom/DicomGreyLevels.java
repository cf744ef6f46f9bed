package org.octgrader.io.dicom;

import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.IntFunction;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;
import org.octgrader.io.codec.Channels;
import org.octgrader.io.decode.Plane;
import org.octgrader.io.decode.Reading;
import org.octgrader.io.decode.ToneTables;
import org.octgrader.io.spi.ScanSource;
import org.octgrader.notice.NoticeCode;
import org.octgrader.scan.BScan;
import org.octgrader.scan.IntensityScale;
import org.octgrader.scan.Photograph;

/** Turns the stored values of DICOM frames into grey levels, as a viewer would. */
final class DicomGreyLevels {
    // OCT-Converter stretches every volume over 0 to 100, in 16 bits and with no window.
    private static final int CONVERTER_WHITE = 100;

    private DicomGreyLevels() {}

    /** Returns what decodes each frame of a series, by its position. */
    static IntFunction<BScan.Builder> decoder(List<DicomFrame> frames, int width, int height, Reading reading) {
        IntFunction<Plane> planes = i -> {
            DicomFrame frame = frames.get(i);
            ScanSource source = frame.file().source();
            return frame.pixels().decode(frame.index()).toBScan(source, reading).requireSize(source, width, height);
        };
        DicomFrame first = frames.get(0);
        int bits = first.pixels().bitsStored();
        boolean narrow = bits == 8 && !first.pixels().isWide();
        Optional<IntensityScale> common = window(first, first);
        if (!narrow && common.isPresent()) {
            Map<IntensityScale, byte[]> tables = new ConcurrentHashMap<>();
            return i -> reading.bScan(
                    planes.apply(i),
                    tables.computeIfAbsent(window(first, frames.get(i)).orElse(common.get()), ToneTables::of));
        }
        boolean inverted = isMonochrome1(first) != (slope(first) < 0);
        if (narrow && !inverted && !first.file().isCapture()) {
            return i -> reading.bScan(planes.apply(i), null);
        }
        int largest = (1 << bits) - 1;
        return reading.toned(frames.size(), planes, (samples, ignored) -> {
            if (inverted) {
                return ToneTables.of(new IntensityScale.Window(largest, 0));
            }
            // 16 stored bits are often only the container of fewer, and a capture may be black on white.
            return narrow
                    ? ToneTables.forDisplayValues(samples, reading)
                    : bits == 16 ? guess(samples, reading) : ToneTables.of(new IntensityScale.Window(0, largest));
        });
    }

    static Photograph photograph(DicomFile file) {
        List<Plane> planes = new DicomPixels(file).decode(0).planes();
        byte[] table = planes.get(0).isWide() ? ToneTables.byBitsInUse(planes) : null;
        return new Channels(planes.stream()
                        .map(plane -> Plane.of(plane.width(), plane.height(), plane.levels(table)))
                        .toList())
                .toPhotograph();
    }

    /**
     * Returns the window of a series in the stored values of one frame. The window is stated in rescaled values, and
     * each frame may have its own rescale.
     */
    private static Optional<IntensityScale> window(DicomFrame first, DicomFrame frame) {
        DataSet stated = first.holder(Tag.FRAME_WINDOW, Tag.WINDOW_WIDTH);
        double centre = stated.number(Tag.WINDOW_CENTRE, 0) - 0.5;
        double half = (stated.number(Tag.WINDOW_WIDTH, 0) - 1) / 2;
        if (!(half > 0 && Math.abs(centre) + half < 1e6)) {
            return Optional.empty();
        }
        double intercept = rescale(frame, Tag.RESCALE_INTERCEPT, 0);
        double low = (centre - half - intercept) / slope(frame);
        double high = (centre + half - intercept) / slope(frame);
        if (Math.abs(high - low) < 2) {
            return Optional.empty();
        }
        return Optional.of(
                isMonochrome1(first) ? new IntensityScale.Window(high, low) : new IntensityScale.Window(low, high));
    }

    private static boolean isMonochrome1(DicomFrame frame) {
        return frame.file().attributes().text(Tag.PHOTOMETRIC).equals("MONOCHROME1");
    }

    private static double slope(DicomFrame frame) {
        double slope = rescale(frame, Tag.RESCALE_SLOPE, 1);
        return Math.abs(slope) < 1e-9 ? 1 : slope;
    }

    private static double rescale(DicomFrame frame, Tag tag, double otherwise) {
        double value = frame.holder(Tag.VALUE_TRANSFORMATION, tag).number(tag, 0);
        return Math.abs(value) < 1e9 ? value : otherwise;
    }

    private static byte @Nullable [] guess(List<Plane> samples, Reading reading) {
        boolean converted = samples.stream()
                .allMatch(plane -> IntStream.range(0, plane.width() * plane.height())
                        .allMatch(i -> plane.get(i) <= CONVERTER_WHITE));
        if (!converted) {
            return ToneTables.forDisplayValues(samples, reading);
        }
        reading.warn(
                NoticeCode.GREY_LEVELS_GUESSED,
                "the values were taken to run from 0 to 100, as OCT-Converter writes them");
        return ToneTables.fittedAboveHighFloor(samples, reading)
                .orElseGet(() -> ToneTables.of(new IntensityScale.Window(0, CONVERTER_WHITE)));
    }
}
