package org.octgrader.cli;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.io.PrintWriter;
import java.io.StringWriter;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.octgrader.cli.scans.CohortCommand;
import org.octgrader.commands.Commands;
import org.octgrader.grading.Biomarker;
import org.octgrader.inference.OctGrader;
import org.octgrader.io.OctFiles;
import org.octgrader.io.OctImages;
import org.octgrader.io.Results;
import org.octgrader.result.GradedScan;
import org.octgrader.synthetic.SyntheticRetina;

class CohortCommandTest {
    private final StringWriter out = new StringWriter();
    private final StringWriter err = new StringWriter();

    @TempDir
    Path folder;

    private Path archive;

    @BeforeEach
    void makeArchive() throws IOException {
        archive = Files.createDirectory(folder.resolve("archive"));
        Files.write(archive.resolve("empty.e2e"), new byte[0]);
    }

    @Test
    void gradesAsTheLibraryDoesAndResumes() throws IOException {
        Path scan = archive.resolve("scan.tif");
        OctImages.writeTiff(SyntheticRetina.of(1, Biomarker.SRF).volume(3), scan);
        StringBuilder direct = new StringBuilder();
        try (OctGrader grader = OctGrader.create()) {
            Results.writeCsvHeader(direct);
            Results.writeCsvRows(new GradedScan("scan.tif", grader.grade(OctFiles.read(scan))), direct);
        }

        assertThat(run()).isZero();
        assertThat(out + "" + err)
                .contains("2 of 2 files", "1  failures", "results.key.csv")
                .doesNotContain("scan.tif");
        assertThat(run("--no-pseudonyms")).isZero();
        assertThat(out.toString()).contains("kept from an earlier run");
        assertThat(folder.resolve("results/bscans.csv")).hasContent(direct.toString());
    }

    @Test
    void anArchiveWithNothingToGradeIsBadInput() {
        assertThat(run()).isEqualTo(2);
        assertThat(err.toString()).contains("has no scan that could be graded");
        assertThat(folder.resolve("results/failures.csv")).content().contains("is empty");
    }

    @Test
    void aThresholdOutOfRangeIsRefusedBeforeAnyWork() {
        assertThat(run("--min-margin", "60")).isEqualTo(2);
        assertThat(run("--min-quality", "NaN")).isEqualTo(2);
        assertThat(err.toString()).contains("from 0 to 1, not 60", "0 or more, not NaN");
        assertThat(folder.resolve("results")).doesNotExist();
    }

    private int run(String... options) {
        Stream<String> paths =
                Stream.of(archive.toString(), "--out", folder.resolve("results").toString());
        return Commands.of(new CohortCommand())
                .setOut(new PrintWriter(out, true))
                .setErr(new PrintWriter(err, true))
                .execute(Stream.concat(paths, Stream.of(options)).toArray(String[]::new));
    }
}
