package org.octgrader.cli.scans;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.io.Writer;
import java.nio.file.Path;
import java.util.concurrent.Callable;
import org.jspecify.annotations.Nullable;
import org.octgrader.cli.common.Outputs;
import org.octgrader.commands.Commands;
import org.octgrader.inference.OctGrader;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.Spec;

@Command(
        name = "grade",
        mixinStandardHelpOptions = true,
        description = {
            "Finds the biomarkers of each B-scan, and stages each volume.",
            "A scan that cannot be read is reported, the others are graded, and the status is 2."
        })
public final class GradeCommand implements Callable<Integer> {
    @Spec
    CommandSpec spec;

    @Option(names = "--csv", paramLabel = "FILE", description = "Write a row for each B-scan; - is standard output.")
    @Nullable
    Path csv;

    @Option(
            names = "--volume-csv",
            paramLabel = "FILE",
            description = "Write a row for each volume, with its findings and stage.")
    @Nullable
    Path volumeCsv;

    @Option(names = "--json", paramLabel = "FILE", description = "Write a line for each scan; - is standard output.")
    @Nullable
    Path json;

    @Option(names = "--report", paramLabel = "DIR", description = "Write an HTML page for each scan.")
    @Nullable
    Path report;

    @Option(names = "--patient", description = "Name the patient and the time of the scan in the reports.")
    boolean identify;

    @Mixin
    DicomReports dicom;

    @Mixin
    ScanBatch batch;

    @Override
    public Integer call() throws IOException {
        try (Outputs outputs = batch.outputs()) {
            Writer rows = csv == null ? null : outputs.text(csv);
            Writer volumeRows = volumeCsv == null ? null : outputs.text(volumeCsv);
            Writer lines = json == null ? null : outputs.text(json);
            try (OctGrader grader = batch.options.open()) {
                GradeWriter writer = new GradeWriter(
                        spec.commandLine(), rows, volumeRows, lines, report == null ? null : reporter(report, grader));
                batch.grade(grader, null, (scan, volume) -> {
                    writer.accept(scan, volume);
                    dicom.write(scan, volume, null, identify);
                });
                if (writer.wroteAny()) {
                    outputs.commit();
                }
                return writer.lostAReport() ? Commands.BAD_INPUT : batch.status();
            }
        }
    }

    /** Reports are drawn on the grader's threads, so that --threads bounds them too. */
    private GradeWriter.Reporter reporter(Path folder, OctGrader grader) {
        Reports reports = new Reports(folder, identify);
        return (scan, volume) -> grader.runOnThreads(() -> {
            try {
                return reports.write(scan, volume);
            } catch (IOException e) {
                throw new UncheckedIOException(e.getMessage(), e);
            }
        });
    }
}
