package org.octgrader.cli.scans;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.io.PrintWriter;
import java.io.StringWriter;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.octgrader.result.GradedScan;
import org.octgrader.scan.OctVolume;
import org.octgrader.synthetic.SyntheticRetina;
import org.octgrader.testing.Gradings;
import picocli.CommandLine;

class GradeWriterTest {
    @Test
    void aReportThatRunsOutOfMemoryIsNamedAndCostsNothingElse() throws IOException {
        StringWriter rows = new StringWriter();
        StringWriter err = new StringWriter();
        GradeWriter writer = new GradeWriter(
                new CommandLine(new GradeCommand()).setErr(new PrintWriter(err, true)),
                rows,
                null,
                null,
                (scan, volume) -> {
                    if (scan.image().equals("huge.vol")) {
                        throw new OutOfMemoryError();
                    }
                    return Path.of(scan.image() + ".html");
                });
        OctVolume volume = SyntheticRetina.of(1).volume(5, 64, 64);

        writer.accept(new GradedScan("huge.vol", Gradings.withFluid()), volume);
        writer.accept(new GradedScan("next.vol", Gradings.withFluid()), volume);

        assertThat(writer.lostAReport()).isTrue();
        assertThat(err.toString()).contains("huge.vol", "more memory for its report", "Report: next.vol.html");
        assertThat(rows.toString()).contains("huge.vol", "next.vol");
    }
}
