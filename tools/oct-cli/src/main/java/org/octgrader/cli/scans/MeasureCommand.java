package org.octgrader.cli.scans;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.io.Writer;
import java.nio.file.Path;
import java.util.concurrent.Callable;
import org.jspecify.annotations.Nullable;
import org.octgrader.cli.common.Outputs;
import org.octgrader.inference.OctGrader;
import org.octgrader.io.MeasurementResults;
import org.octgrader.measurement.Measurements;
import org.octgrader.result.GradedScan;
import org.octgrader.scan.OctVolume;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.ParameterException;
import picocli.CommandLine.Spec;

@Command(
        name = "measure",
        mixinStandardHelpOptions = true,
        description = {
            "Measures thickness, drusen and the area of each biomarker.",
            "A scan that cannot be read is reported, the others are measured, and the status is 2."
        })
public final class MeasureCommand implements Callable<Integer> {
    @Spec
    CommandSpec spec;

    @Option(names = "--csv", paramLabel = "FILE", description = "Write a row for each scan; - is standard output.")
    @Nullable
    Path csv;

    @Option(names = "--json", paramLabel = "FILE", description = "Write a line for each scan; - is standard output.")
    @Nullable
    Path json;

    @Option(names = "--boundaries", description = "Add the row of each boundary in each column to the JSON.")
    boolean boundaries;

    @Option(names = "--report", paramLabel = "DIR", description = "Write an HTML page for each scan.")
    @Nullable
    Path report;

    @Option(names = "--patient", description = "Name the patient and the time of the scan in the reports.")
    boolean identify;

    @Mixin
    MeasurerOptions measuring;

    @Mixin
    DicomReports dicom;

    @Mixin
    ScanBatch batch;

    private @Nullable Writer rows;
    private @Nullable Writer lines;
    private @Nullable Reports reports;
    private boolean wroteAny;

    @Override
    public Integer call() throws IOException {
        if (boundaries && json == null) {
            throw new ParameterException(spec.commandLine(), "--boundaries needs --json");
        }
        try (Outputs outputs = batch.outputs()) {
            rows = csv == null ? null : outputs.text(csv);
            lines = json == null ? null : outputs.text(json);
            reports = report == null ? null : new Reports(report, identify);
            try (OctGrader grader = batch.options.open()) {
                batch.grade(grader, measuring.eye, (scan, volume) -> measure(grader, scan, volume));
            }
            if (wroteAny) {
                outputs.commit();
            }
        }
        return batch.status();
    }

    private void measure(OctGrader grader, GradedScan scan, OctVolume volume) throws IOException {
        try {
            Measurements measured =
                    grader.runOnThreads(() -> measuring.measurer().measure(volume, scan.grading()));
            write(scan, measured);
            dicom.write(scan, volume, measured, identify);
            Reports pages = reports;
            if (pages != null) {
                spec.commandLine()
                        .getErr()
                        .println("Report: " + grader.runOnThreads(() -> report(pages, scan, volume, measured)));
            }
        } catch (OutOfMemoryError e) {
            batch.reportBadScan(scan.image(), e);
        }
    }

    private void write(GradedScan scan, Measurements measured) throws IOException {
        if (rows != null) {
            if (!wroteAny) {
                MeasurementResults.writeCsvHeader(measured, rows);
            }
            MeasurementResults.writeCsvRow(scan.image(), measured, rows);
            rows.flush();
        }
        if (lines != null) {
            lines.append(MeasurementResults.toJson(scan, measured, boundaries) + "\n")
                    .flush();
        }
        String name = scan.image() + (measured.series() == 0 ? "" : ", series " + measured.series());
        if (rows == null && lines == null) {
            spec.commandLine()
                    .getOut()
                    .println(name + "\n" + measured.toString().indent(2).stripTrailing());
        } else if (measured.maps().isEmpty()) {
            spec.commandLine()
                    .getErr()
                    .println("oct: " + name + ": no figures, as "
                            + measured.figures().whyNotMeasured());
        }
        wroteAny = true;
    }

    private static Path report(Reports pages, GradedScan scan, OctVolume volume, Measurements measured) {
        try {
            return pages.write(scan, volume, measured);
        } catch (IOException e) {
            throw new UncheckedIOException(e.getMessage(), e);
        }
    }
}
