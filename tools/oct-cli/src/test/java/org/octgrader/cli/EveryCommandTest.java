package org.octgrader.cli;

import static org.assertj.core.api.Assertions.assertThat;
import static org.octgrader.cli.Run.oct;

import java.io.IOException;
import java.io.PrintWriter;
import java.io.RandomAccessFile;
import java.io.StringWriter;
import java.io.UncheckedIOException;
import java.io.Writer;
import java.nio.file.AccessDeniedException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.concurrent.CompletionException;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.DisabledOnOs;
import org.junit.jupiter.api.condition.EnabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;
import org.octgrader.cli.common.Outputs;
import org.octgrader.commands.Commands;
import org.octgrader.io.testing.HeyexXmlFiles;
import org.octgrader.io.testing.TestScans;
import org.octgrader.io.testing.VolFiles;
import org.octgrader.synthetic.SyntheticRetina;
import picocli.CommandLine.Command;

/** What holds for every command, whatever it is given. */
class EveryCommandTest {
    private static final String GRADES =
            "image,patient,grader,SRF\na,1,x,1\na,1,y,1\nb,2,x,0\nb,2,y,1\nc,3,x,0\nc,3,y,0\n";

    @TempDir
    Path root;

    private Path folder;

    @BeforeEach
    void writeSoundInputs() throws IOException {
        folder = Files.createDirectory(root.resolve("Müller Işık"));
        Files.write(
                folder.resolve("scan.vol"), VolFiles.write(SyntheticRetina.of(1).volume(2)));
        Files.writeString(folder.resolve("grades.csv"), GRADES);
        Files.writeString(folder.resolve("calls.csv"), "image,SRF\na,0.9\nb,0.25\nc,0.1\n");
    }

    /** Runs a command line in which a word with a leading @ is a file of the folder. */
    private Run run(String line) {
        return oct(Stream.of(line.split(" ", -1))
                .map(word -> word.startsWith("@") ? folder.resolve(word.substring(1)) : word)
                .toArray());
    }

    private Map<Path, Long> sizes() throws IOException {
        try (Stream<Path> all = Files.walk(root)) {
            return all.collect(Collectors.toMap(
                    path -> path,
                    path -> Files.isDirectory(path) ? 0 : path.toFile().length()));
        }
    }

    private void assertRefused(String line, String named) throws IOException {
        Map<Path, Long> before = sizes();
        Run run = run(line);
        assertThat(run.err()).as(line).hasLineCount(1).startsWith("oct: " + folder.resolve(named));
        assertThat(run.status()).as(line).isEqualTo(2);
        assertThat(sizes()).as(line).isEqualTo(before);
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "grade % --csv @out/rows.csv --report @out/pages",
                "info % --json @out/series.json",
                "export % --out @out/pictures",
                "agreement % --json @out/study.json --report @out",
                "agreement @grades.csv --predictions %",
                "evaluate % @grades.csv --report @out",
                "evaluate @calls.csv %",
                "cohort % --out @out",
                "train biomarkers % --out @out --start random",
                "train staging % --out @out --start random",
                "train calibrate % --out @out",
                "train calibrate @grades.csv --out @out --bundle %",
                "bundle verify %",
                "bundle create % --out @out",
                "demo --bundle % --report @out",
                "doctor --bundle %"
            })
    void badInputIsOneLineThatNamesItAndLeavesNothing(String line) throws IOException {
        Files.createFile(folder.resolve("empty.csv"));
        Files.createDirectory(folder.resolve("folder.vol"));
        Files.write(folder.resolve("cut.vol"), Arrays.copyOf(Files.readAllBytes(folder.resolve("scan.vol")), 3000));
        Files.writeString(folder.resolve("cut.csv"), "image,path,patient,SRF\n\"a");
        try (RandomAccessFile huge =
                new RandomAccessFile(folder.resolve("huge.e2e").toFile(), "rw")) {
            huge.setLength(300 << 20);
        }
        for (String name : List.of("missing", "empty.csv", "folder.vol", "cut.vol", "cut.csv", "huge.e2e")) {
            assertRefused(line.replace("%", "@" + name), name);
        }
    }

    @ParameterizedTest
    @CsvSource({
        "grade @scan.vol --csv @scan.vol, scan.vol",
        "grade @calls.csv --csv @scan.vol, scan.vol",
        "grade @scan.vol --csv @out --json @out, out",
        "grade @scan.vol --csv @out --report @calls.csv, calls.csv",
        "info @ --json @scan.vol, scan.vol",
        "info @scan.vol --json @, ''",
        "export @scan.vol --out @calls.csv/below, calls.csv",
        "agreement @grades.csv --json @grades.csv --report @out, grades.csv",
        "evaluate @calls.csv @grades.csv --json @out --report @calls.csv, calls.csv",
        "cohort @ --out @calls.csv, calls.csv",
        "annotate @scan.vol, scan.vol",
        "annotate @missing, missing",
        "cohort @ --out @out --key @, ''",
        "train biomarkers @grades.csv --out @calls.csv/below, calls.csv",
        "train calibrate @grades.csv --out @grades.csv, grades.csv"
    })
    void aPlaceThatCannotBeWrittenIsOneLineAndNothingChanges(String line, String named) throws IOException {
        assertRefused(line, named);
    }

    @Test
    void anExportThatFailsPartWayLeavesNothing() throws IOException {
        Path export = Files.createDirectory(folder.resolve("heyex"));
        HeyexXmlFiles.write(export, TestScans.volume(2, 8, 8), TestScans.volume(1, 8, 8));
        Files.delete(export.resolve("1270F.tif"));
        assertRefused("export @heyex --out @out/pictures", "heyex");
    }

    @Test
    @EnabledOnOs(OS.LINUX)
    void aFullDiskIsOneLineAndCostsTheOtherOutputToo() {
        Run run = run("grade @scan.vol --json @out --csv /dev/full");
        assertThat(run.status()).isEqualTo(1);
        assertThat(run.err()).hasLineCount(1).startsWith("oct: /dev/full: cannot be written");
        assertThat(folder.resolve("out")).doesNotExist();
    }

    @ParameterizedTest
    @ValueSource(strings = {"de-DE", "tr-TR"})
    void theLocaleChangesNoOutput(String tag) {
        List<String> lines = List.of(
                "grade @scan.vol --precision int8 --vendor heidelberg",
                "grade @scan.vol --csv -",
                "info @scan.vol",
                "agreement @grades.csv --predictions @calls.csv --bootstrap 20",
                "evaluate @calls.csv @grades.csv --json - --bootstrap 20");
        List<Run> expected = lines.stream().map(this::run).toList();
        assertThat(expected).allMatch(run -> run.status() == 0);
        Locale before = Locale.getDefault();
        Locale.setDefault(Locale.forLanguageTag(tag));
        try {
            assertThat(lines.stream().map(this::run).toList()).isEqualTo(expected);
            assertThat(run("export @scan.vol --format tiff --out @out").status())
                    .isZero();
        } finally {
            Locale.setDefault(before);
        }
    }

    @Test
    void aSubcommandKnowsTheVersion() {
        assertThat(run("train staging --version").out()).startsWith("OctGrader ");
    }

    @Command
    private record Failing(Runnable failure) implements Runnable {
        @Override
        public void run() {
            failure.run();
        }
    }

    @Test
    void anyOtherFailureIsOneLineAndStatusOne() {
        Map<String, Runnable> failures = Map.of(
                "-Xmx",
                        () -> {
                            throw new OutOfMemoryError();
                        },
                "out of memory",
                        () -> {
                            throw new CompletionException(new OutOfMemoryError());
                        },
                "two lines",
                        () -> {
                            throw new IllegalStateException("two\nlines");
                        },
                "place: permission denied",
                        () -> {
                            throw new UncheckedIOException(new AccessDeniedException("place"));
                        });
        failures.forEach((words, failure) -> {
            StringWriter err = new StringWriter();
            assertThat(Commands.of(new Failing(failure))
                            .setErr(new PrintWriter(err))
                            .execute())
                    .isEqualTo(1);
            assertThat(err.toString()).hasLineCount(1).contains(words);
        });
    }

    /** Starts an output, and waits to be stopped. */
    public static final class Interrupted {
        public static void main(String[] arguments) throws IOException, InterruptedException {
            try (Outputs outputs = new Outputs(new PrintWriter(Writer.nullWriter()), List.of())) {
                outputs.text(Path.of(arguments[0])).append("half").flush();
                System.out.println("ready");
                Thread.sleep(60_000);
            }
        }

        private Interrupted() {}
    }

    @Test
    @DisabledOnOs(OS.WINDOWS)
    void aSignalLeavesNothing() throws IOException, InterruptedException {
        Process process = new ProcessBuilder(
                        Path.of(System.getProperty("java.home"), "bin", "java").toString(),
                        "-cp",
                        System.getProperty("java.class.path"),
                        Interrupted.class.getName(),
                        root.resolve("out/rows.csv").toString())
                .start();
        assertThat(process.inputReader().readLine()).isEqualTo("ready");
        assertThat(root.resolve("out")).isNotEmptyDirectory();
        process.destroy();
        process.waitFor();
        assertThat(root.resolve("out")).doesNotExist();
    }
}
