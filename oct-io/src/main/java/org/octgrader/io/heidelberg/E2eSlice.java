package org.octgrader.io.heidelberg;

import java.util.Optional;
import org.octgrader.io.decode.Fields;
import org.octgrader.io.decode.Limits;
import org.octgrader.io.decode.ScanGeometry;
import org.octgrader.scan.ScanPath;

/**
 * One stored B-scan and its info record, which is empty where the file has none.
 *
 * @param number its position in the scan pattern
 */
record E2eSlice(int number, E2eImage image, Fields info) {
    private static final int CIRCLE = 2;

    /** Returns the path in degrees from the centre of the localizer. */
    Optional<ScanPath> path() {
        boolean circle = info.has(72, 4) && info.i32(72) == CIRCLE;
        int other = circle ? 76 : 20;
        return ScanGeometry.path(circle, info.f32(12), info.f32(16), info.f32(other), info.f32(other + 4));
    }

    /** Returns how many B-scans the pattern has, or 0 where that is not stated. */
    int statedCount() {
        return info.has(64, 4) && info.u32(64) <= Limits.B_SCANS ? info.i32(64) : 0;
    }

    double depthMillimetres() {
        return info.f32(36);
    }

    double focusDioptres() {
        return Spectralis.focus(info.f64(136) * 1.043 / 1000);
    }

    double quality() {
        return Spectralis.quality(info.f32(156));
    }

    /** Returns the factor that matches its brightness to that of the other B-scans, or NaN where the file has none. */
    float gain(Fields divisors) {
        if (!info.has(68, 4) || !divisors.has(12, 4) || info.u32(68) >= Math.min(divisors.u32(12), Limits.B_SCANS)) {
            return Float.NaN;
        }
        float gain = info.f32(32) / divisors.f32(16 + 4 * info.i32(68));
        return gain > 0 && gain < 1e6 ? gain : Float.NaN;
    }
}
