package org.octgrader.io;

import java.io.IOException;
import java.util.Optional;
import org.octgrader.io.report.VolumeReport;
import org.octgrader.measurement.Measurements;
import org.octgrader.result.GradedScan;
import org.octgrader.scan.OctVolume;

/**
 * One self-contained HTML page about one graded scan. It holds the B-scans, which are encoded and written one at a time on
 * the calling thread. Thread-safe.
 */
public final class ScanReport {
    private ScanReport() {}

    /**
     * Appends a page with no patient details, which the caller stores as UTF-8.
     *
     * <p>Heat maps come from the result's findings, so a result that was read back from JSON has none.
     */
    public static void write(GradedScan scan, OctVolume volume, Appendable out) throws IOException {
        new VolumeReport(scan, volume, Optional.empty()).write(false, out);
    }

    /** Appends a page as {@link #write} does, which also names the patient and the time of the scan. */
    public static void writeIdentified(GradedScan scan, OctVolume volume, Appendable out) throws IOException {
        new VolumeReport(scan, volume, Optional.empty()).write(true, out);
    }

    /** Appends a page with no patient details that also shows the boundaries, the en-face maps and the figures. */
    public static void write(GradedScan scan, OctVolume volume, Measurements measured, Appendable out)
            throws IOException {
        new VolumeReport(scan, volume, Optional.of(measured)).write(false, out);
    }

    /** Appends a page with measurements, which also names the patient and the time of the scan. */
    public static void writeIdentified(GradedScan scan, OctVolume volume, Measurements measured, Appendable out)
            throws IOException {
        new VolumeReport(scan, volume, Optional.of(measured)).write(true, out);
    }
}
