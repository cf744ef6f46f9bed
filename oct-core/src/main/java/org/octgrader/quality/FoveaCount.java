package org.octgrader.quality;

import java.util.List;
import java.util.function.IntPredicate;
import java.util.stream.IntStream;
import org.octgrader.notice.Notice;
import org.octgrader.notice.NoticeCode;

/**
 * A raster has one fovea, near its middle. The outer parts of maculas are so alike that often only this tells a folder
 * from which the middle was taken, or to which another eye was added.
 */
final class FoveaCount {
    /** Shares of the retina's thickness. Vessels and bundles of nerve fibres make dips too, but shallow ones. */
    private static final double PIT = 0.13;

    private static final double CLEAR_PIT = 0.22;
    private static final double FLAT = 0.08;

    /** The fovea is looked for in all but this share of the B-scans at either end. */
    private static final double OUTER_BSCANS = 0.3;

    private final double[] depths;
    private final IntPredicate deformed;

    /** Takes each B-scan's {@link FovealPit#depth}, which is NaN where it is ungradable. */
    FoveaCount(double[] depths, IntPredicate deformed) {
        this.depths = depths;
        this.deformed = deformed;
    }

    List<Notice> faults() {
        int[] pits =
                all().filter(i -> depths[i] >= CLEAR_PIT && !deformed.test(i)).toArray();
        for (int i = 1; i < pits.length; i++) {
            long flat = IntStream.range(pits[i - 1], pits[i])
                    .filter(between -> depths[between] < FLAT)
                    .count();
            if (4 * flat > depths.length) {
                return List.of(new Notice(
                        NoticeCode.BROKEN_RASTER,
                        "the pictures may be of two eyes: B-scans " + pits[i - 1] + " and " + pits[i]
                                + " (counted from 0) each show a fovea",
                        List.of(pits[i - 1], pits[i])));
            }
        }
        // One B-scan's call is often wrong, so it takes two to explain a missing pit.
        boolean accountedFor = central().anyMatch(i -> depths[i] >= PIT)
                || central().filter(deformed).count() > 1;
        return accountedFor
                ? List.of()
                : List.of(new Notice(
                        NoticeCode.NO_FOVEA,
                        "no fovea is seen near the middle, so the central B-scans may be missing"));
    }

    private IntStream central() {
        return all().filter(i -> Math.min(i, depths.length - 1 - i) + 0.5 >= OUTER_BSCANS * depths.length);
    }

    private IntStream all() {
        return IntStream.range(0, depths.length);
    }
}
