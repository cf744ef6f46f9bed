package org.octgrader.io;

import java.io.IOException;
import java.io.OutputStream;
import org.jspecify.annotations.Nullable;
import org.octgrader.io.dicom.writing.ReportWriter;
import org.octgrader.io.dicom.writing.Study;
import org.octgrader.measurement.Measurements;
import org.octgrader.result.Grading;
import org.octgrader.scan.OctVolume;

/**
 * The results of a volume as a DICOM Structured Report, to be sent to an archive. Immutable.
 *
 * <pre>{@code
 * DicomReport.of(volume).with(grading).with(measurements).write(out);
 * }</pre>
 *
 * <p>The report on a volume that came as DICOM joins that study and refers to its images, so it names the patient as the
 * source did. Any other report names the patient only if it is {@link #identified()}.
 */
public final class DicomReport {
    private final OctVolume volume;
    private final boolean identified;
    private final @Nullable Grading grading;
    private final @Nullable Measurements measurements;

    private DicomReport(
            OctVolume volume, boolean identified, @Nullable Grading grading, @Nullable Measurements measurements) {
        this.volume = volume;
        this.identified = identified;
        this.grading = grading;
        this.measurements = measurements;
    }

    /** Starts the report on a volume. */
    public static DicomReport of(OctVolume volume) {
        return new DicomReport(volume, Study.sourceOf(volume).isPresent(), null, null);
    }

    /**
     * Returns this report with the stage and the biomarkers.
     *
     * @throws IllegalArgumentException if the grading is plainly of another volume
     */
    public DicomReport with(Grading grading) {
        requireOfThisVolume(grading.series(), grading.biomarkers().bScans().size());
        return new DicomReport(volume, identified, grading, measurements);
    }

    /**
     * Returns this report with the measurements.
     *
     * @throws IllegalArgumentException if they are plainly of another volume
     */
    public DicomReport with(Measurements measurements) {
        requireOfThisVolume(measurements.series(), measurements.bScans().size());
        return new DicomReport(volume, identified, grading, measurements);
    }

    /** Returns this report with the patient and the day of the scan, whatever format the volume came in. */
    public DicomReport identified() {
        return new DicomReport(volume, true, grading, measurements);
    }

    /**
     * Writes the report as a new object, in a series of its own; the caller closes the stream.
     *
     * @throws IllegalStateException if it has neither a grading nor measurements
     */
    public void write(OutputStream out) throws IOException {
        if (grading == null && measurements == null) {
            throw new IllegalStateException(
                    "The report has no results: add them with with(grading) or with(measurements)");
        }
        ReportWriter.write(
                volume, identified ? Study.identified(volume) : Study.anonymous(), grading, measurements, out);
    }

    private void requireOfThisVolume(int series, int bScans) {
        if (series != volume.series() || bScans != volume.bScans().size()) {
            throw new IllegalArgumentException(
                    "The result is of series " + series + " with " + bScans + " B-scans, and the volume is series "
                            + volume.series() + " with " + volume.bScans().size());
        }
    }
}
