package org.octgrader.cli.scans;

import java.io.IOException;
import java.io.Writer;
import java.nio.file.Path;
import org.jspecify.annotations.Nullable;
import org.octgrader.commands.Commands;
import org.octgrader.errors.UnsupportedInputException;
import org.octgrader.io.Results;
import org.octgrader.result.GradedScan;
import org.octgrader.scan.OctVolume;
import picocli.CommandLine;

/** Sends each result of {@code oct grade} to the outputs that were asked for, or else prints it. Not thread-safe. */
final class GradeWriter implements GradingQueue.Sink {
    /** Writes a scan's report, and returns its file. */
    interface Reporter {
        Path write(GradedScan scan, OctVolume volume) throws IOException;
    }

    private final CommandLine command;
    private final @Nullable Writer rows;
    private final @Nullable Writer volumeRows;
    private final @Nullable Writer lines;
    private final @Nullable Reporter reports;
    private boolean wroteAny;
    private boolean lostAReport;

    GradeWriter(
            CommandLine command,
            @Nullable Writer rows,
            @Nullable Writer volumeRows,
            @Nullable Writer lines,
            @Nullable Reporter reports) {
        this.command = command;
        this.rows = rows;
        this.volumeRows = volumeRows;
        this.lines = lines;
        this.reports = reports;
    }

    @Override
    public void accept(GradedScan scan, OctVolume volume) throws IOException {
        if (reports != null) {
            report(reports, scan, volume);
        }
        if (rows != null) {
            if (!wroteAny) {
                Results.writeCsvHeader(scan.grading().biomarkers().labels(), rows);
            }
            Results.writeCsvRows(scan, rows);
            // So that a stopped run leaves whole scans in a pipe.
            rows.flush();
        }
        if (volumeRows != null) {
            if (!wroteAny) {
                Results.writeVolumeCsvHeader(volumeRows);
            }
            Results.writeVolumeCsvRow(scan, volumeRows);
            volumeRows.flush();
        }
        if (lines != null) {
            lines.append(Results.toJson(scan) + "\n").flush();
        }
        if (rows == null && volumeRows == null && lines == null) {
            String series = volume.series() == 0 ? "" : ", series " + volume.series();
            command.getOut()
                    .println(scan.image() + series + "\n"
                            + scan.grading().toString().indent(2).stripTrailing());
        }
        wroteAny = true;
    }

    /** A report that does not fit in memory costs nothing else: its scan keeps its rows, and the batch goes on. */
    private void report(Reporter reporter, GradedScan scan, OctVolume volume) throws IOException {
        try {
            command.getErr().println("Report: " + reporter.write(scan, volume));
        } catch (OutOfMemoryError e) {
            Commands.report(
                    new UnsupportedInputException(
                            scan.image(), "needs more memory for its report than is free", Commands.RAISE_THE_HEAP, e),
                    command.getErr());
            lostAReport = true;
        }
    }

    boolean lostAReport() {
        return lostAReport;
    }

    boolean wroteAny() {
        return wroteAny;
    }
}
