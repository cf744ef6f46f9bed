package org.octgrader.io.topcon;

import org.jspecify.annotations.Nullable;
import org.octgrader.io.decode.Fields;
import org.octgrader.io.decode.ScanGeometry;
import org.octgrader.io.decode.SeriesPlan;
import org.octgrader.io.decode.Stated;
import org.octgrader.scan.BScanOrder;
import org.octgrader.scan.Distance;
import org.octgrader.scan.ScanPath;
import org.octgrader.scan.ScanPattern;
import org.octgrader.scan.ScanRegion;
import org.octgrader.scan.Spacing;

/** Pattern, spacing and paths of a Topcon scan. A spacing is the stated extent over the number of samples. */
final class TopconGeometry {
    private static final int CIRCLE = 1;
    private static final int HORIZONTAL_VOLUME = 2;
    private static final int VERTICAL_VOLUME = 6;
    // A disc circle is 3.4 mm across; readers disagree on whether the diameter or the radius is stored.
    private static final double SMALLEST_DIAMETER_MM = 2.5;

    private final TopconBScans stored;
    private final Fields parameters;
    private final boolean currentLayout;
    private final Fields box;

    TopconGeometry(TopconChunks chunks, TopconBScans stored, Fields box) {
        this.stored = stored;
        this.box = box;
        parameters = chunks.fields("@PARAM_SCAN_04", "@PARAM_SCAN_02");
        currentLayout = chunks.find("@PARAM_SCAN_04").isPresent();
    }

    void applyTo(SeriesPlan plan) {
        int extents = currentLayout ? 12 : 21;
        double length = parameters.f64(extents);
        Distance along = stored.mode() == CIRCLE
                ? Stated.distance(
                        Math.PI * (length < SMALLEST_DIAMETER_MM ? 2 : 1) * length / stored.width(),
                        Distance.Origin.ASSUMED)
                : Stated.distance(length / stored.width(), Distance.Origin.DERIVED);
        // For rasters of a few lines it is not known whether the second extent is the whole or one gap.
        Distance across = isVolume() && stored.stated() > 1
                ? Stated.distance(parameters.f64(extents + 8) / stored.stated(), Distance.Origin.DERIVED)
                : Distance.UNKNOWN;
        Distance depth = Stated.distance(parameters.f64(extents + 16) / 1000, Distance.Origin.STORED);
        boolean concentric = stored.mode() == 9 || stored.mode() == 10;
        plan.addFrames(stored.present(), new Spacing(concentric ? Distance.UNKNOWN : along, depth, across));
        plan.details()
                .pattern(pattern())
                .region(currentLayout && parameters.has(3, 1) ? region(parameters.u8(3)) : null);
        if (stored.mode() == HORIZONTAL_VOLUME) {
            plan.order(BScanOrder.INFERIOR_TO_SUPERIOR, true);
        } else if (stored.mode() == VERTICAL_VOLUME) {
            plan.order(BScanOrder.LEFT_TO_RIGHT, false);
        }
    }

    /** Returns the path of a stored B-scan of a volume. Where the other patterns start is not known. */
    @Nullable
    ScanPath path(int index) {
        if (!isVolume() || !box.has(0, 16)) {
            return null;
        }
        double left = box.u32(0);
        double top = box.u32(4);
        double right = box.u32(8);
        double bottom = box.u32(12);
        double share = (index + 0.5) / stored.stated();
        double x = left + share * (right - left);
        double y = top + share * (bottom - top);
        return (stored.mode() == HORIZONTAL_VOLUME
                        ? ScanGeometry.path(false, left, y, right, y)
                        : ScanGeometry.path(false, x, top, x, bottom))
                .orElse(null);
    }

    private boolean isVolume() {
        return stored.mode() == HORIZONTAL_VOLUME || stored.mode() == VERTICAL_VOLUME;
    }

    private @Nullable ScanPattern pattern() {
        return switch (stored.mode()) {
            case 0 -> ScanPattern.LINE;
            case CIRCLE, 9, 10 -> ScanPattern.CIRCLE;
            case HORIZONTAL_VOLUME, VERTICAL_VOLUME, 7, 8 -> ScanPattern.RASTER;
            case 3, 4 -> ScanPattern.RADIAL;
            default -> null;
        };
    }

    private static @Nullable ScanRegion region(int fixation) {
        return switch (fixation) {
            case 1 -> ScanRegion.OPTIC_DISC;
            case 2 -> ScanRegion.MACULA;
            case 4 -> ScanRegion.ANTERIOR_SEGMENT;
            default -> null;
        };
    }
}
