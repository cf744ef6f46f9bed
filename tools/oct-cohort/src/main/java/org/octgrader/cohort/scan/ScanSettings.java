package org.octgrader.cohort.scan;

import java.io.Serializable;
import org.jspecify.annotations.Nullable;
import org.octgrader.scan.Distance;
import org.octgrader.scan.OctVolume;
import org.octgrader.scan.Spacing;
import org.octgrader.scan.Vendor;

/**
 * What is done to every scan of a cohort, in a form that Spark can send to its executors. Immutable.
 *
 * @param vendor the make of the scans that do not state one
 * @param aScanMm the spacing of the scans that do not state one, between columns; NaN is unknown
 * @param depthMm likewise between rows
 * @param bScanMm likewise between B-scans
 * @param measure whether the scans are also measured
 */
public record ScanSettings(@Nullable Vendor vendor, double aScanMm, double depthMm, double bScanMm, boolean measure)
        implements Serializable {
    /** Takes the spacing as one value. */
    public static ScanSettings of(@Nullable Vendor vendor, Spacing spacing, boolean measure) {
        return new ScanSettings(
                vendor,
                spacing.aScan().millimetres().orElse(Double.NaN),
                spacing.depth().millimetres().orElse(Double.NaN),
                spacing.bScan().millimetres().orElse(Double.NaN),
                measure);
    }

    /** Returns the volume with what its file leaves out. */
    public OctVolume completed(OctVolume volume) {
        return volume.assuming(spacing(), vendor, null);
    }

    /** Returns what tells stored results apart. The defaults add nothing, so that results from before them are found. */
    public String key() {
        String spacing = spacing().equals(Spacing.UNKNOWN) ? "" : " " + aScanMm + " " + depthMm + " " + bScanMm;
        return vendor + spacing + (measure ? " measured" : "");
    }

    private Spacing spacing() {
        return new Spacing(distance(aScanMm), distance(depthMm), distance(bScanMm));
    }

    private static Distance distance(double millimetres) {
        return Double.isNaN(millimetres) ? Distance.UNKNOWN : Distance.ofMillimetres(millimetres);
    }
}
