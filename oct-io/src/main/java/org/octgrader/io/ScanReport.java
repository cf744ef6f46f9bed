package org.octgrader.io;

import java.io.IOException;
import java.util.function.Function;
import org.octgrader.grading.ActivationMaps;
import org.octgrader.io.report.ReportPage;
import org.octgrader.result.GradedScan;
import org.octgrader.scan.BScan;
import org.octgrader.scan.OctVolume;

/** One self-contained HTML page about one graded scan. It holds the B-scans, and no patient details. Thread-safe. */
public final class ScanReport {
    private ScanReport() {}

    /**
     * Appends the page, which the caller stores as UTF-8.
     *
     * @param maps gives a B-scan's activation maps, such as {@code grader::activationMaps}; asked only where a lesion is
     *     present
     */
    public static void write(GradedScan scan, OctVolume volume, Function<BScan, ActivationMaps> maps, Appendable out)
            throws IOException {
        if (volume.bScans().size() != scan.grading().biomarkers().bScans().size()) {
            throw new IllegalArgumentException("The result is not that of " + volume);
        }
        out.append(ReportPage.render(scan, volume, maps));
    }
}
