package org.octgrader.cli;

import java.io.IOException;
import java.io.Writer;
import org.jspecify.annotations.Nullable;
import org.octgrader.io.Results;
import org.octgrader.result.GradedScan;
import org.octgrader.scan.OctVolume;
import picocli.CommandLine;

/** Sends each result of {@code oct grade} to the outputs that were asked for, or else prints it. Not thread-safe. */
final class GradeWriter implements GradingQueue.Sink {
    private final CommandLine command;
    private final @Nullable Writer rows;
    private final @Nullable Writer lines;
    private final @Nullable Reports reports;
    private boolean wroteAny;

    GradeWriter(CommandLine command, @Nullable Writer rows, @Nullable Writer lines, @Nullable Reports reports) {
        this.command = command;
        this.rows = rows;
        this.lines = lines;
        this.reports = reports;
    }

    @Override
    public void accept(GradedScan scan, OctVolume volume) throws IOException {
        if (reports != null) {
            command.getErr().println("Report: " + reports.write(scan, volume));
        }
        if (rows != null) {
            if (!wroteAny) {
                Results.writeCsvHeader(rows);
            }
            Results.writeCsvRows(scan, rows);
            // So that a stopped run leaves whole scans in a pipe.
            rows.flush();
        }
        if (lines != null) {
            lines.append(Results.toJson(scan) + "\n").flush();
        }
        if (rows == null && lines == null) {
            String series = volume.series() == 0 ? "" : ", series " + volume.series();
            command.getOut()
                    .println(scan.image() + series + "\n"
                            + scan.grading().toString().indent(2).stripTrailing());
        }
        wroteAny = true;
    }

    boolean wroteAny() {
        return wroteAny;
    }
}
