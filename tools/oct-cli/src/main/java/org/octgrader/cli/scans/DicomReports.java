package org.octgrader.cli.scans;

import java.io.IOException;
import java.io.PrintWriter;
import java.io.Writer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.jspecify.annotations.Nullable;
import org.octgrader.cli.common.Outputs;
import org.octgrader.io.DicomReport;
import org.octgrader.measurement.Measurements;
import org.octgrader.result.GradedScan;
import org.octgrader.scan.OctVolume;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.Spec;

/** The option that writes a Structured Report on each scan into a folder, under the scan's name. Not thread-safe. */
final class DicomReports {
    @Spec(Spec.Target.MIXEE)
    private CommandSpec spec;

    @Option(
            names = "--dicom",
            paramLabel = "DIR",
            description = "Write a DICOM Structured Report for each scan. That of a DICOM scan joins its study, and so"
                    + " names its patient.")
    private @Nullable Path folder;

    /** Does nothing unless the option was given. */
    void write(GradedScan scan, OctVolume volume, @Nullable Measurements measured, boolean identify)
            throws IOException {
        if (folder == null) {
            return;
        }
        // An earlier report is a DICOM object of its own, which may not have been sent yet, so it stays.
        String stem = Reports.stem(scan.image(), volume.series());
        Path file = folder.resolve(stem + ".sr.dcm");
        for (int copy = 2; Files.exists(file); copy++) {
            file = folder.resolve(stem + "-" + copy + ".sr.dcm");
        }
        DicomReport graded = DicomReport.of(volume).with(scan.grading());
        DicomReport report = measured == null ? graded : graded.with(measured);
        try (Outputs outputs = new Outputs(new PrintWriter(Writer.nullWriter()), List.of())) {
            outputs.stream(file, (identify ? report.identified() : report)::write);
            outputs.commit();
        }
        spec.commandLine().getErr().println("Structured Report: " + file);
    }
}
