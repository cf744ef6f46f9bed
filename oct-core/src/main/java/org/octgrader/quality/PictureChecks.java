package org.octgrader.quality;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import java.util.function.IntPredicate;
import java.util.function.Predicate;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;
import org.octgrader.notice.Notice;
import org.octgrader.notice.NoticeCode;
import org.octgrader.scan.OctVolume;
import org.octgrader.scan.ScanPattern;

/**
 * Finds doubts about the gradable B-scans of one volume: what was drawn on them or clipped, and whether they are one
 * raster through the fovea. It needs no model. Different B-scans may be added from different threads; ask for the doubts
 * once those threads are done.
 */
public final class PictureChecks {
    private record Seen(Set<NoticeCode> blemishes, @Nullable Fingerprint print, double pitDepth) {}

    private final OctVolume volume;
    private final @Nullable Seen[] seen;

    /** Starts with none of a volume's B-scans seen. */
    public PictureChecks(OctVolume volume) {
        this.volume = volume;
        seen = new Seen[volume.bScans().size()];
    }

    /** Looks at the gradable B-scan at a position in the volume. It keeps about 40 kB, and not the picture. */
    public void add(int position, RetinaBand band) {
        boolean raster = seen.length > 1 && volume.pattern().orElse(ScanPattern.RASTER) == ScanPattern.RASTER;
        seen[position] = new Seen(
                Blemishes.of(band).doubts(),
                raster ? new Fingerprint(band) : null,
                raster && volume.pattern().isEmpty() ? FovealPit.depth(band) : 0);
    }

    /** Returns the doubts about what was done to the pictures. */
    public List<Notice> blemishes() {
        List<Notice> doubts = new ArrayList<>();
        addBlemish(
                doubts, NoticeCode.DRAWN_OVER, "white lines, which read as lesions and hide others, are drawn over ");
        addBlemish(
                doubts, NoticeCode.OVEREXPOSED, "the brightest layers are clipped to white, which changes calls, in ");
        return doubts;
    }

    /**
     * Returns why the B-scans are not one raster through the fovea; nothing where the file states another pattern.
     *
     * @param deformed whether the B-scan at a position shows a lesion that changes the retina's shape
     */
    public List<Notice> rasterFaults(IntPredicate deformed) {
        List<Integer> positions = where(bScan -> bScan.print() != null);
        Neighbours neighbours = new Neighbours(
                positions,
                positions.stream()
                        .map(position -> Objects.requireNonNull(
                                Objects.requireNonNull(seen[position]).print()))
                        .toList());
        List<Notice> faults = neighbours.copies();
        // B-scans that are known to be lost leave a jump too, and the coverage weighs that.
        if (faults.isEmpty() && volume.lostBScans() == 0) {
            faults = neighbours.breaks(volume.pattern().isPresent(), deformed);
        }
        if (faults.isEmpty() && volume.pattern().isEmpty() && !positions.isEmpty()) {
            double[] depths = Arrays.stream(seen)
                    .mapToDouble(bScan -> bScan == null ? Double.NaN : bScan.pitDepth())
                    .toArray();
            faults = new FoveaCount(depths, deformed).faults();
        }
        return faults;
    }

    private void addBlemish(List<Notice> doubts, NoticeCode code, String text) {
        List<Integer> bScans = where(bScan -> bScan.blemishes().contains(code));
        if (!bScans.isEmpty()) {
            String which = seen.length == 1 ? "the B-scan" : bScans.size() + " of " + seen.length + " B-scans";
            doubts.add(new Notice(code, text + which, bScans));
        }
    }

    private List<Integer> where(Predicate<Seen> test) {
        return IntStream.range(0, seen.length)
                .filter(position -> {
                    Seen bScan = seen[position];
                    return bScan != null && test.test(bScan);
                })
                .boxed()
                .toList();
    }
}
