package org.octgrader.inference;

import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import org.octgrader.bundle.Make;
import org.octgrader.bundle.Manifest;
import org.octgrader.bundle.StagerCheck;
import org.octgrader.bundle.StagerModel;
import org.octgrader.notice.Notice;
import org.octgrader.notice.NoticeCode;
import org.octgrader.scan.OctVolume;
import org.octgrader.scan.Region;
import org.octgrader.scan.ScanPattern;
import org.octgrader.scan.Vendor;

/** Says where a scan is known to differ from what a bundle was trained on. Each difference rules out a confident stage. */
final class ScanMismatches {
    private static final double NARROWEST_MILLIMETRES = 4;
    private static final double WIDEST_MILLIMETRES = 10;

    private ScanMismatches() {}

    /** The region is the part of the volume's pictures that was graded. */
    static List<Notice> of(OctVolume volume, Region region, Manifest manifest) {
        List<Notice> mismatches = new ArrayList<>();
        Make make = Make.of(volume.details());
        if (volume.vendor().isPresent() && !manifest.vouchesFor(make)) {
            mismatches.add(new Notice(NoticeCode.UNCHECKED_DEVICE, whyUnchecked(make, manifest)));
        }
        ScanPattern pattern = volume.pattern().orElse(ScanPattern.RASTER);
        if (pattern == ScanPattern.CIRCLE) {
            return mismatches;
        }
        volume.spacing().aScan().millimetres().stream()
                .map(pixel -> pixel * region.width())
                .filter(field -> field < NARROWEST_MILLIMETRES || field > WIDEST_MILLIMETRES)
                .forEach(field -> mismatches.add(new Notice(
                        NoticeCode.UNUSUAL_WIDTH,
                        String.format(
                                Locale.ROOT,
                                "the B-scans are %.1f mm wide where a macular scan is about 6 to 9 mm",
                                field))));
        int count = volume.bScans().size();
        StagerModel stager = manifest.stager();
        if (count == 1 || stager == null) {
            return mismatches;
        }
        if (count < stager.leastSlices()
                || (count > stager.mostSlices() && stager.kind() != StagerModel.Kind.VOLUME_3D)) {
            mismatches.add(new Notice(
                    NoticeCode.UNUSUAL_BSCAN_COUNT,
                    "the stager was trained on " + stager.leastSlices() + " to " + stager.mostSlices()
                            + " B-scans where this volume has " + count));
        }
        if (pattern != ScanPattern.RASTER) {
            mismatches.add(new Notice(
                    NoticeCode.UNUSUAL_PATTERN,
                    "the stager was trained on rasters where this scan "
                            + (pattern == ScanPattern.RADIAL ? "is radial" : "repeats one line")));
        }
        return mismatches;
    }

    private static String whyUnchecked(Make make, Manifest manifest) {
        if (manifest.stagerCheck(make).filter(StagerCheck::fails).isPresent()) {
            return "the stager failed its check on " + make + " scans";
        }
        if (manifest.calibration(make).isPresent()) {
            return "the stager has not been checked on enough " + make + " scans";
        }
        // The model name is free text from the file, and stays out of results unless the bundle names it too.
        return make.vendor() == Vendor.OTHER
                ? "the bundle was not trained on this device of an unlisted maker"
                : "the bundle was not trained on " + make + " scans";
    }
}
