package org.octgrader.io.zeiss;

import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.function.IntFunction;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.octgrader.io.decode.Limits;
import org.octgrader.io.decode.Plane;
import org.octgrader.io.decode.Similarity;
import org.octgrader.io.spi.ScanSource;

/**
 * The size of a Cirrus export, which has no header.
 *
 * @param extent the usual side of the scanned square in mm, or NaN where the operator sets it
 */
record CirrusShape(int width, int bScans, int depth, double extent) {
    static final int USUAL_DEPTH = 1024;

    private static final Pattern SIZE = Pattern.compile("(?i)(?<!\\d)(\\d{1,5})x(\\d{1,5})$");
    private static final List<CirrusShape> KNOWN = List.of(
            usual(512, 128, 6),
            usual(200, 200, 6),
            usual(1024, 5, Double.NaN),
            usual(4096, 5, Double.NaN),
            usual(1024, 21, Double.NaN),
            usual(1024, 2, 6),
            usual(1000, 2, 6),
            usual(245, 245, 3),
            usual(350, 350, 6));

    private static CirrusShape usual(int width, int bScans, double extent) {
        return new CirrusShape(width, bScans, USUAL_DEPTH, extent);
    }

    /** Takes the size from the name where it has one, and else from the length. */
    static Optional<CirrusShape> of(ScanSource source, CirrusName name) {
        Matcher size = SIZE.matcher(name.scanType());
        // Cross scans carry the size of their cube, and the "6x6" of angiography is in mm.
        if (name.crossScans() || name.scanType().toLowerCase(Locale.ROOT).contains("angio") || !size.find()) {
            return KNOWN.stream()
                    .filter(known -> known.frameBytes() * known.bScans == source.size())
                    .findFirst();
        }
        int width = Integer.parseInt(size.group(1));
        int bScans = Integer.parseInt(size.group(2));
        long aScans = (long) width * bScans;
        Optional<CirrusShape> standard = KNOWN.stream()
                .filter(known -> known.width == width && known.bScans == bScans)
                .findFirst();
        if (aScans == 0 || source.size() % aScans != 0 || !Limits.allowsImage(width, source.size() / aScans)) {
            return standard.filter(known -> source.size() < aScans * USUAL_DEPTH);
        }
        CirrusShape whole =
                new CirrusShape(width, bScans, (int) (source.size() / aScans), standard.isPresent() ? 6 : Double.NaN);
        // A cube that was cut short at a round length divides evenly too, but then its B-scans do not line up.
        return standard.filter(known ->
                        known.depth > whole.depth && known.likeness(source) > Math.max(0.5, whole.likeness(source)))
                .or(() -> Optional.of(whole));
    }

    /** Such a file is of a newer device with another depth spacing, or was cut short. */
    boolean isKnownButForDepth() {
        return depth != USUAL_DEPTH && KNOWN.stream().anyMatch(known -> known.width == width && known.bScans == bScans);
    }

    long frameBytes() {
        return (long) width * depth;
    }

    /** Returns how well the brightness of the rows of the first B-scan follows that of the second. */
    private double likeness(ScanSource source) {
        if (source.size() < 2 * frameBytes()) {
            return 0;
        }
        IntFunction<Plane> aScans = index -> Plane.readBytes(source, index * frameBytes(), width, depth)
                .rearranged(depth, width, i -> i % depth * width + i / depth);
        return Similarity.ofDepthProfiles(aScans.apply(0), aScans.apply(1));
    }
}
