package org.octgrader.cohort;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.octgrader.cohort.Archives.volume;
import static org.octgrader.scan.Laterality.OD;
import static org.octgrader.scan.Laterality.OS;

import java.io.BufferedReader;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.LocalDate;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.octgrader.cohort.report.CohortReport;

@Tag("slow")
class KillTest extends ArchiveFixture {
    private static final int FILES = 400;
    private static final int KILLED = 128 + 9;

    /** Grades an archive in a process of its own, printing how many files are done. */
    public static void main(String[] arguments) throws IOException {
        Archives archive = new Archives(Path.of(arguments[0]));
        archive.run(archive.cohort().progress(progress -> System.out.println(progress.done())));
    }

    @Test
    @Timeout(300)
    void killedAgainAndAgainItEndsWithTheOutputsOfOneCleanRun() throws IOException, InterruptedException {
        for (int i = 0; i < FILES; i++) {
            String date = LocalDate.of(2020, 1, 1).plusDays(i).toString();
            archive.e2e(
                    i % 7 + "/" + i + ".e2e",
                    volume("NEwW".charAt(i % 4), "id" + i / 5, OD, date),
                    volume('E', "id" + i / 5, OS, date));
        }
        archive.write("bad.fda", new byte[0]);

        // While it lists the archive, then in the middle of grading, then while it writes the report.
        Process listing = start();
        awaitFile(archive.cohort().keyFile(), listing);
        kill(listing);
        long done = 0;
        for (long target : new long[] {1, 90, 200, 310, FILES + 1}) {
            Process run = start();
            BufferedReader lines = run.inputReader(UTF_8);
            assertThat(Long.parseLong(lines.readLine())).as("done at the start").isGreaterThanOrEqualTo(done - 1);
            do {
                done = Long.parseLong(lines.readLine());
            } while (done < target);
            if (target > FILES) {
                awaitFile(archive.out.resolve(".index.html.part"), run);
            }
            kill(run);
        }
        assertThat(archive.out.resolve("volumes.csv")).doesNotExist();

        assertThat(archive.run(archive.cohort()).work().graded()).isZero();
        Path clean = folder.resolve("clean");
        List<String> table = Files.readAllLines(archive.cohort().keyFile());
        archive.run(Cohort.of(archive.root, clean).keyFile(archive.cohort().keyFile()));
        for (String name : CohortReport.FILES) {
            assertThat(filesIn(archive.out, name)).isEqualTo(filesIn(clean, name));
            for (Path file : filesIn(clean, name)) {
                assertThat(archive.out.resolve(file)).hasSameBinaryContentAs(clean.resolve(file));
            }
        }
        assertThat(archive.rows("volumes", "image", "series"))
                .hasSize(2 * FILES)
                .doesNotHaveDuplicates();
        assertThat(table)
                .doesNotHaveDuplicates()
                .isEqualTo(Files.readAllLines(archive.cohort().keyFile()));
        assertThat(archive.out).isDirectoryNotContaining("glob:**.part");
    }

    /** Returns one output, or all the files in it where it is a folder. */
    private static List<Path> filesIn(Path out, String name) throws IOException {
        try (Stream<Path> paths = Files.walk(out.resolve(name))) {
            return paths.filter(Files::isRegularFile)
                    .map(out::relativize)
                    .sorted()
                    .toList();
        }
    }

    private Process start() throws IOException {
        return new ProcessBuilder(
                        Path.of(System.getProperty("java.home"), "bin", "java").toString(),
                        "-XX:TieredStopAtLevel=1",
                        "-Djava.io.tmpdir=" + folder,
                        "-cp",
                        System.getProperty("java.class.path"),
                        KillTest.class.getName(),
                        folder.toString())
                .redirectError(folder.resolve("errors.txt").toFile())
                .start();
    }

    private static void awaitFile(Path file, Process run) throws InterruptedException {
        while (!Files.exists(file) && run.isAlive()) {
            Thread.sleep(1);
        }
    }

    private static void kill(Process run) throws InterruptedException {
        assertThat(run.destroyForcibly().waitFor()).isEqualTo(KILLED);
    }
}
