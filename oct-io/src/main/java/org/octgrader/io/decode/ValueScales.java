package org.octgrader.io.decode;

import java.util.List;
import java.util.Optional;
import org.octgrader.notice.NoticeCode;
import org.octgrader.scan.IntensityScale;
import org.octgrader.scan.RawImage;

/** Guesses what signed or floating-point values mean, where their file does not say. */
public final class ValueScales {
    // In linear intensities nearly all of a B-scan is within a few hundredths of black. Grey levels never are.
    private static final double LINEAR_DARK = 0.04;
    private static final double LINEAR_DARK_SHARE = 0.9;

    private ValueScales() {}

    /** Returns nothing for blank B-scans, which do not tell. */
    public static Optional<IntensityScale> guess(List<RawImage> samples, Reading reading) {
        float least = 0;
        float largest = 0;
        long known = 0;
        long dark = 0;
        for (RawImage sample : samples) {
            for (float value : sample.toArray()) {
                // NaN and huge values mark where there is no data.
                if (value != 0 && Math.abs(value) < 1e30) {
                    least = Math.min(least, value);
                    largest = Math.max(largest, value);
                    known++;
                    dark += value < LINEAR_DARK ? 1 : 0;
                }
            }
        }
        if (known == 0) {
            return Optional.empty();
        }
        // Resampling leaves grey levels slightly below zero.
        if (least < -0.1 * largest || largest >= 256) {
            reading.warn(
                    NoticeCode.GREY_LEVELS_GUESSED,
                    "the values are not grey levels, so a display window was fitted to them");
            return Optional.of(IntensityScale.fittedTo(samples));
        } else if (dark > LINEAR_DARK_SHARE * known) {
            reading.warn(
                    NoticeCode.GREY_LEVELS_GUESSED, "the values were taken as the linear intensities of a Spectralis");
            return Optional.of(IntensityScale.SPECTRALIS);
        }
        return Optional.of(largest <= 1.1 ? new IntensityScale.Window(0, 1) : IntensityScale.DISPLAY_8_BIT);
    }
}
