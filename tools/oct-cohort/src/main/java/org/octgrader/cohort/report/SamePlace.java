package org.octgrader.cohort.report;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import java.util.Comparator;
import java.util.List;
import java.util.Locale;
import java.util.function.IntToDoubleFunction;
import java.util.stream.IntStream;
import org.octgrader.scan.BScan;
import org.octgrader.scan.BScanOrder;
import org.octgrader.scan.OctVolume;

/**
 * The B-scan of an earlier visit that lies where one of a later visit does. Both scans are taken to be centred alike; they
 * are not registered.
 *
 * @param bScan its index
 * @param how how well the places agree, in words
 */
record SamePlace(int bScan, String how) {
    private static final double SAME_MILLIMETRES = 0.15;

    /**
     * One visit's B-scans.
     *
     * @param count how many there are
     * @param frames those of {@link ScanPictures}, or none
     */
    record Stack(int count, JsonNode frames) {
        boolean isMeasured() {
            return frames.path(0).has("millimetres");
        }

        double millimetres(int index) {
            return frames.path(index).path("millimetres").asDouble();
        }

        double share(int index) {
            return (index + 0.5) / count;
        }

        boolean differsIn(String detail, Stack other) {
            JsonNode own = frames.path(0).path(detail);
            JsonNode theirs = other.frames.path(0).path(detail);
            return !own.isMissingNode() && !theirs.isMissingNode() && !own.equals(theirs);
        }

        /** Returns the B-scan at the least distance, among those that have a picture if any has. */
        int nearest(IntToDoubleFunction distance) {
            return IntStream.range(0, count)
                    .boxed()
                    .min(Comparator.<Integer, Boolean>comparing(index -> !ScanPictures.hasPicture(frames.path(index)))
                            .thenComparingDouble(index -> Math.abs(distance.applyAsDouble(index))))
                    .orElseThrow();
        }
    }

    /** Notes on a frame how its volume was scanned, and how far it lies from the volume's centre, where those are known. */
    static void describe(ObjectNode frame, OctVolume volume, int index) {
        volume.pattern().ifPresent(pattern -> frame.put("pattern", pattern.name()));
        if (volume.details().order() != BScanOrder.AS_STORED) {
            frame.put("order", volume.details().order().name());
        }
        double steps = line(volume, index) - line(volume, volume.bScans().size() - 1) / 2.0;
        volume.spacing().bScan().millimetres().ifPresent(step -> frame.put("millimetres", steps * step));
    }

    static SamePlace in(Stack earlier, Stack later, int index) {
        if (earlier.differsIn("pattern", later) || earlier.differsIn("order", later) || later.count() == 1) {
            return new SamePlace(earlier.nearest(at -> earlier.share(at) - 0.5), "central; the scan patterns differ");
        }
        if (earlier.isMeasured() && later.isMeasured()) {
            IntToDoubleFunction distance = at -> Math.abs(earlier.millimetres(at) - later.millimetres(index));
            int nearest = earlier.nearest(distance);
            double gap = distance.applyAsDouble(nearest);
            return new SamePlace(
                    nearest,
                    gap <= SAME_MILLIMETRES ? "same place" : String.format(Locale.ROOT, "nearest, %.1f mm away", gap));
        }
        IntToDoubleFunction distance = at -> Math.abs(earlier.share(at) - later.share(index));
        int nearest = earlier.nearest(distance);
        return new SamePlace(
                nearest,
                distance.applyAsDouble(nearest) < 1.0 / earlier.count()
                        ? "same place in the stack; spacing unknown"
                        : "nearest gradable");
    }

    /** Returns a B-scan's line in the raster. It is past its index where B-scans before it were lost. */
    private static int line(OctVolume volume, int index) {
        List<BScan> scans = volume.bScans();
        return volume.lostBScans() == 0
                ? index
                : Math.abs(scans.get(index).numberInFile().orElse(index)
                        - scans.get(0).numberInFile().orElse(0));
    }
}
