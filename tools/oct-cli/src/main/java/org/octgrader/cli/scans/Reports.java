package org.octgrader.cli.scans;

import java.io.IOException;
import java.io.PrintWriter;
import java.io.Writer;
import java.nio.file.Path;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import org.apache.commons.io.function.IOConsumer;
import org.octgrader.cli.common.Outputs;
import org.octgrader.io.ScanReport;
import org.octgrader.measurement.Measurements;
import org.octgrader.result.GradedScan;
import org.octgrader.scan.OctVolume;

/** Writes the reports of one run into a folder, each under its scan's name and none over another. */
final class Reports {
    private final Path folder;
    private final boolean identified;
    private final Set<String> taken = new HashSet<>();

    Reports(Path folder, boolean identified) {
        this.identified = identified;
        this.folder = folder;
    }

    Path write(GradedScan scan, OctVolume volume) throws IOException {
        return write(scan, volume, out -> {
            if (identified) {
                ScanReport.writeIdentified(scan, volume, out);
            } else {
                ScanReport.write(scan, volume, out);
            }
        });
    }

    Path write(GradedScan scan, OctVolume volume, Measurements measured) throws IOException {
        return write(scan, volume, out -> {
            if (identified) {
                ScanReport.writeIdentified(scan, volume, measured, out);
            } else {
                ScanReport.write(scan, volume, measured, out);
            }
        });
    }

    private Path write(GradedScan scan, OctVolume volume, IOConsumer<Writer> page) throws IOException {
        String stem = stem(scan.image(), volume.series());
        String name = stem;
        // Many file systems ignore letter case.
        for (int copy = 2; !taken.add(name.toLowerCase(Locale.ROOT)); copy++) {
            name = stem + "-" + copy;
        }
        Path file = folder.resolve(name + ".html");
        try (Outputs outputs = new Outputs(new PrintWriter(Writer.nullWriter()), List.of())) {
            page.accept(outputs.text(file));
            outputs.commit();
        }
        return file;
    }

    /** Returns the name, without an extension, of a file about one series of the scan at a path. */
    static String stem(String image, int series) {
        // Not the name of the working folder for ".": the user did not give that, and it may be a patient's.
        Path given = Path.of(image).normalize().getFileName();
        return (given == null || given.toString().matches("\\.*") ? "scan" : given)
                + (series == 0 ? "" : "-series-" + series);
    }
}
