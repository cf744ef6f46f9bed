package org.octgrader.measure;

import java.util.List;
import java.util.Optional;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.octgrader.measure.layers.LayerFinder;
import org.octgrader.measurement.EtdrsZone;
import org.octgrader.measurement.FundusPoint;
import org.octgrader.measurement.RasterLayout;
import org.octgrader.scan.BScan;
import org.octgrader.scan.BScanOrder;
import org.octgrader.scan.OctVolume;
import org.octgrader.scan.Region;
import org.octgrader.scan.ScanPath;
import org.octgrader.scan.ScanPattern;
import org.octgrader.scan.Spacing;
import org.octgrader.scan.Vendor;

/** How a volume lies on the fundus, and which of its sides are known. Immutable. */
final class Raster {
    private static final double WIDEST_GAP_MM = 0.55;

    private final OctVolume volume;
    private final Region region;
    private final @Nullable FirstBScan stated;

    Raster(OctVolume volume, Region region, @Nullable FirstBScan stated) {
        this.region = region;
        this.volume = volume;
        this.stated = volume.details().order() == BScanOrder.AS_STORED ? stated : null;
    }

    /** Returns why the volume gives no maps and no figures, or nothing where it does. */
    Optional<String> obstacle() {
        Spacing spacing = volume.spacing();
        if (volume.bScans().size() < 2 || volume.pattern().orElse(ScanPattern.RASTER) != ScanPattern.RASTER) {
            return Optional.of("the scan is not a raster of parallel B-scans");
        }
        if (volume.details().order() == BScanOrder.AS_STORED
                && volume.bScans().get(0).path().isPresent()) {
            return Optional.of("the B-scans do not step across the fundus in order");
        }
        if (Stream.of(spacing.aScan(), spacing.depth(), spacing.bScan())
                .anyMatch(step -> step.millimetres().isEmpty())) {
            return Optional.of("the spacing is unknown; state it with --spacing or OctVolume.assuming");
        }
        if (!LayerFinder.hasPlausibleSize(region.cut(volume.bScans().get(0)))) {
            return Optional.of("the spacing fits no retinal scan; it is in millimetres between neighbouring samples");
        }
        return spacing.bScan().millimetres().orElseThrow() > WIDEST_GAP_MM
                ? Optional.of("the B-scans are more than " + WIDEST_GAP_MM + " mm apart")
                : Optional.empty();
    }

    /** Where the direction is unknown, the lines are laid out horizontally from the bottom. */
    RasterLayout layout() {
        boolean vertical = volume.details().order() == BScanOrder.LEFT_TO_RIGHT;
        FundusPoint along = volume.bScans().get(0).path().orElse(null) instanceof ScanPath.Line line
                ? new FundusPoint(
                        (line.end().x() - line.start().x()) / line.length(),
                        (line.end().y() - line.start().y()) / line.length())
                : new FundusPoint(vertical ? 0 : 1, vertical ? 1 : 0);
        FundusPoint across = new FundusPoint(along.y(), -along.x());
        double sense = Math.signum(vertical ? across.x() : stated == FirstBScan.SUPERIOR ? across.y() : -across.y());
        return new RasterLayout(
                region.width(),
                lineOfBScan(),
                scaled(along, volume.spacing().aScan().millimetres().orElseThrow()),
                scaled(across, sense * volume.spacing().bScan().millimetres().orElseThrow()));
    }

    /** Returns why it is not known where a zone lies, or nothing where it is. */
    Optional<String> whyUnplaced(EtdrsZone zone) {
        boolean directed = volume.details().order() != BScanOrder.AS_STORED || stated != null;
        Optional<String> undirected =
                Optional.of("the direction of the raster is unknown; state it with --first-bscan");
        return switch (zone) {
            case C0 -> Optional.empty();
            case S1, S2, I1, I2 -> directed ? Optional.empty() : undirected;
            case N1, N2, T1, T2 -> {
                if (volume.laterality().isEmpty()) {
                    yield Optional.of("the eye is unknown; state it with --eye or OctVolume.assuming");
                }
                // The lines of a Cirrus cube are horizontal, though which comes first is not known.
                yield directed || volume.vendor().equals(Optional.of(Vendor.ZEISS)) ? Optional.empty() : undirected;
            }
        };
    }

    /** Lost B-scans leave their lines empty, so that the others stay in place. */
    private List<Integer> lineOfBScan() {
        List<BScan> bScans = volume.bScans();
        int first = bScans.get(0).numberInFile().orElse(0);
        List<Integer> lines = bScans.stream()
                .map(bScan -> Math.abs(bScan.numberInFile().orElse(first) - first))
                .toList();
        boolean rising = IntStream.range(1, lines.size()).allMatch(index -> lines.get(index) > lines.get(index - 1));
        return rising && lines.get(lines.size() - 1) < (long) bScans.size() + volume.lostBScans()
                ? lines
                : IntStream.range(0, bScans.size()).boxed().toList();
    }

    private static FundusPoint scaled(FundusPoint direction, double length) {
        return new FundusPoint(direction.x() * length, direction.y() * length);
    }
}
