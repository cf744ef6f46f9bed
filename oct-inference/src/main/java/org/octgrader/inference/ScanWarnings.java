package org.octgrader.inference;

import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import org.octgrader.bundle.Manifest;
import org.octgrader.bundle.StagerModel;
import org.octgrader.grading.BScanGrade;
import org.octgrader.grading.VolumeBiomarkers;
import org.octgrader.scan.OctVolume;
import org.octgrader.scan.ScanPattern;

/** Says where a scan differs from what a bundle was trained on. */
final class ScanWarnings {
    private static final double NARROWEST_MILLIMETRES = 4;
    private static final double WIDEST_MILLIMETRES = 10;

    private ScanWarnings() {}

    static List<String> of(OctVolume volume, VolumeBiomarkers biomarkers, Manifest manifest) {
        List<String> warnings = new ArrayList<>(volume.warnings());
        volume.vendor()
                .filter(vendor -> !manifest.devices().contains(vendor))
                .ifPresent(vendor -> warnings.add("The bundle was not trained on " + vendor + " scans"));
        if (biomarkers.gradableCount() == 0) {
            return warnings;
        }
        volume.spacing().aScan().millimetres().stream()
                .map(pixel -> pixel * volume.width())
                .filter(field -> field < NARROWEST_MILLIMETRES || field > WIDEST_MILLIMETRES)
                .forEach(field -> warnings.add(String.format(
                        Locale.ROOT, "The B-scans are %.1f mm wide, and a macular scan is about 6 to 9 mm", field)));
        int count = volume.bScans().size();
        StagerModel stager = manifest.stager();
        if (count > 1 && stager != null) {
            if (count < stager.leastSlices()
                    || (count > stager.mostSlices() && stager.kind() != StagerModel.Kind.VOLUME_3D)) {
                warnings.add("The stager was trained on " + stager.leastSlices() + " to " + stager.mostSlices()
                        + " B-scans, and this volume has " + count);
            }
            if (volume.pattern().orElse(null) == ScanPattern.RADIAL) {
                warnings.add("The stager was trained on rasters, and this scan is radial");
            }
        }
        long conflicts = biomarkers.bScans().stream()
                .filter(BScanGrade::contradictsItself)
                .count();
        if (conflicts > 0) {
            warnings.add("HEALTHY is called together with a lesion on " + conflicts + " of " + count + " B-scans");
        }
        return warnings;
    }
}
