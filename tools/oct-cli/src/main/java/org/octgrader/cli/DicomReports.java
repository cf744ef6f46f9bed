package org.octgrader.cli;

import java.util.List;
import java.io.Writer;
import java.nio.file.Files;
import java.io.IOException;
import java.nio.file.Path;
import org.octgrader.io.DicomReport;
import java.io.PrintWriter;
/** Writes the Structured Reports of one run into a folder, each under its scan's name. Not thread-safe. */
final class DicomReports {
    /** The help of the option that names the folder. */
    static final String HELP = "Write a DICOM Structured Report for each scan. That of a DICOM scan joins its study, and so names its patient.";

    private final Path folder;
    private final boolean identified;

    DicomReports(Path folder, boolean identified) {
        this.folder = folder;
        this.identified = identified;
    }

    /** Takes the path of the scan as it was given, and returns the file. */
    Path write(String image, int series, DicomReport report) throws IOException {
        // An earlier report is a DICOM object of its own, which may not have been sent yet, so it stays.
        String stem = Reports.stem(image, series);
        Path file = folder.resolve(stem + ".sr.dcm");
        for (int copy = 2; Files.exists(file); copy++) {
            file = folder.resolve(stem + "-" + copy + ".sr.dcm");
        }
        try (Outputs outputs = new Outputs(new PrintWriter(Writer.nullWriter()), List.of())) {
            outputs.stream(file, (identified ? report.identified() : report)::write);
            outputs.commit();
        }
        return file;
    }
}
