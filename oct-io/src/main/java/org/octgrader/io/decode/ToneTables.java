package org.octgrader.io.decode;

import java.util.List;
import java.util.Optional;
import java.util.function.IntUnaryOperator;
import org.jspecify.annotations.Nullable;
import org.octgrader.notice.NoticeCode;
import org.octgrader.scan.IntensityScale;
import org.octgrader.scan.RawImage;

/**
 * Chooses, from a few B-scans of a series, the table that turns its integer samples into grey levels. A table has 65536
 * entries; null means that the leading 8 bits serve as they are.
 */
public final class ToneTables {

    // An odd step, so that it does not keep to a few columns.
    private static final int SAMPLING_STEP = 7;

    /** One way of choosing. */
    @FunctionalInterface
    public interface Choice {
        byte @Nullable [] choose(List<Plane> samples, Reading reading);
    }

    private ToneTables() {}

    public static byte[] of(IntensityScale scale) {
        return tabulate(scale::grey);
    }

    /** Stands apart so that it is filled on first use. */
    static final class LeadingByte {
        static final byte[] TABLE = tabulate(value -> value >> 8);

        private LeadingByte() {}
    }

    /** For logarithmic samples whose vendor window is not known. */
    public static byte[] fitted(List<Plane> samples) {
        return of(fit(samples));
    }

    /** For samples meant for display, which may use fewer bits than they are stored in, or be black on white. */
    public static byte @Nullable [] forDisplayValues(List<Plane> samples, Reading reading) {
        int shift = samples.get(0).isWide() ? bitsInUse(samples) - 8 : 0;
        int[] histogram = new int[256];
        for (Plane plane : samples) {
            for (int i = 0; i < plane.width() * plane.height(); i += SAMPLING_STEP) {
                histogram[plane.get(i) >> shift]++;
            }
        }
        if (isBlackOnWhite(histogram)) {
            reading.warn(NoticeCode.GREY_LEVELS_GUESSED, "the picture is black on white, and was inverted");
            return tabulate(value -> 255 - Math.min(255, value >> shift));
        }
        if (!samples.get(0).isWide()) {
            return null;
        }
        Optional<byte[]> fitted = fittedAboveHighFloor(samples, reading);
        if (fitted.isPresent()) {
            return fitted.get();
        }
        if (shift < 8) {
            reading.warn(
                    NoticeCode.GREY_LEVELS_GUESSED,
                    "the 16-bit values were taken as " + (shift + 8) + "-bit, because none is larger");
        }
        return shifted(shift);
    }

    /** Fits a window, and says so, where the noise is too bright for the samples to have been meant for display. */
    public static Optional<byte[]> fittedAboveHighFloor(List<Plane> samples, Reading reading) {
        IntensityScale.Window window = fit(samples);
        if (window.black() <= 0.3 * window.white()) {
            return Optional.empty();
        }
        reading.warn(
                NoticeCode.GREY_LEVELS_GUESSED,
                "the 16-bit values have a high noise floor, so a display window was fitted to them");
        return Optional.of(of(window));
    }

    /** Keeps the leading 8 of the bits that 16-bit samples use. */
    public static byte[] byBitsInUse(List<Plane> samples) {
        return shifted(bitsInUse(samples) - 8);
    }

    private static byte[] shifted(int bits) {
        return tabulate(value -> Math.min(255, value >> bits));
    }

    private static IntensityScale.Window fit(List<Plane> samples) {
        return IntensityScale.fittedTo(samples.stream().map(ToneTables::thinned).toList());
    }

    // The fit looks at a sparse grid, so it need not be given every sample as a float.
    private static RawImage thinned(Plane plane) {
        int stepX = Math.max(1, plane.width() / 128);
        int stepY = Math.max(1, plane.height() / 128);
        int width = plane.width() / stepX;
        return plane.rearranged(
                        width, plane.height() / stepY, i -> i / width * stepY * plane.width() + i % width * stepX)
                .toRaw();
    }

    // Devices and cameras use an even number of bits; allowing odd ones would brighten merely dim pictures.
    private static int bitsInUse(List<Plane> samples) {
        int used = 0xFF;
        for (Plane plane : samples) {
            for (int i = 0; i < plane.width() * plane.height(); i++) {
                used |= plane.get(i);
            }
        }
        return (Integer.SIZE - Integer.numberOfLeadingZeros(used) + 1) & ~1;
    }

    // A normal B-scan is largely dark even where it is padded with white; an inverted one is dark only at the RPE.
    private static boolean isBlackOnWhite(int[] histogram) {
        double all = count(histogram, 0, 256);
        return count(histogram, 0, 64) < 0.08 * all
                && count(histogram, 0, 144) > 0.002 * all
                && count(histogram, 160, 256) > 0.6 * all;
    }

    private static int count(int[] histogram, int from, int to) {
        int count = 0;
        for (int level = from; level < to; level++) {
            count += histogram[level];
        }
        return count;
    }

    private static byte[] tabulate(IntUnaryOperator grey) {
        byte[] table = new byte[65536];
        for (int value = 0; value < table.length; value++) {
            table[value] = (byte) grey.applyAsInt(value);
        }
        return table;
    }
}
