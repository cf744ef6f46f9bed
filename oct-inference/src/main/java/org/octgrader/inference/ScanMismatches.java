package org.octgrader.inference;

import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import org.octgrader.bundle.Manifest;
import org.octgrader.bundle.StagerModel;
import org.octgrader.scan.OctVolume;
import org.octgrader.scan.ScanPattern;

/** Says, in clauses, where a scan is known to differ from what a bundle was trained on. Each rules out a confident stage. */
final class ScanMismatches {
    private static final double NARROWEST_MILLIMETRES = 4;
    private static final double WIDEST_MILLIMETRES = 10;

    /** Just under ten degrees. A narrower raster leaves out much of the central three millimetres. */
    private static final double LEAST_SPAN_MILLIMETRES = 2.5;

    private ScanMismatches() {}

    static List<String> of(OctVolume volume, Manifest manifest) {
        List<String> mismatches = new ArrayList<>();
        volume.vendor()
                .filter(vendor -> !manifest.devices().contains(vendor))
                .ifPresent(vendor -> mismatches.add("the bundle was not trained on " + vendor + " scans"));
        ScanPattern pattern = volume.pattern().orElse(ScanPattern.RASTER);
        if (pattern == ScanPattern.CIRCLE) {
            return mismatches;
        }
        volume.spacing().aScan().millimetres().stream()
                .map(pixel -> pixel * volume.width())
                .filter(field -> field < NARROWEST_MILLIMETRES || field > WIDEST_MILLIMETRES)
                .forEach(field -> mismatches.add(String.format(
                        Locale.ROOT, "the B-scans are %.1f mm wide where a macular scan is about 6 to 9 mm", field)));
        int count = volume.bScans().size();
        StagerModel stager = manifest.stager();
        if (count == 1 || stager == null) {
            return mismatches;
        }
        if (count < stager.leastSlices()
                || (count > stager.mostSlices() && stager.kind() != StagerModel.Kind.VOLUME_3D)) {
            mismatches.add("the stager was trained on " + stager.leastSlices() + " to " + stager.mostSlices()
                    + " B-scans where this volume has " + count);
        }
        if (pattern == ScanPattern.RASTER) {
            volume.spacing().bScan().millimetres().stream()
                    .map(gap -> gap * (count + volume.lostBScans() - 1))
                    .filter(span -> span < LEAST_SPAN_MILLIMETRES)
                    .forEach(span -> mismatches.add(
                            String.format(Locale.ROOT, "the raster spans only %.1f mm of the macula", span)));
        } else {
            mismatches.add("the stager was trained on rasters where this scan "
                    + (pattern == ScanPattern.RADIAL ? "is radial" : "repeats one line"));
        }
        return mismatches;
    }
}
