package org.octgrader.examples;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.TimeUnit;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;
import org.octgrader.grading.Biomarker;
import org.octgrader.io.testing.TopconFile;
import org.octgrader.synthetic.SyntheticRetina;

/** Runs the examples in JVMs of their own, on the packaged jars. */
class PackagingIT {
    @TempDir
    Path folder;

    @Test
    void onTheModulePath() throws Exception {
        String path = "target/examples.jar" + File.pathSeparator + libraries();
        runPrograms(
                List.of("--module-path", path, "--add-modules", "ALL-MODULE-PATH", "-m"), "org.octgrader.examples/");
    }

    @Test
    void inAShadedJar() throws Exception {
        runPrograms(List.of("-cp", "target/shaded.jar"), "");
    }

    @Test
    void anApplicationGetsNativesForOnePlatformAndNoTool() throws IOException {
        List<String> jars = Stream.of(libraries().split(File.pathSeparator))
                .map(jar -> Path.of(jar).getFileName().toString())
                .toList();
        assertThat(jars).noneMatch(jar -> jar.matches("(pytorch|spark|picocli|jetty|sqlite).*"));
        assertThat(jars).filteredOn(jar -> jar.startsWith("opencv-")).hasSize(2);
    }

    static List<Path> scripts() throws IOException {
        try (Stream<Path> files = Files.list(Path.of(""))) {
            return files.filter(file -> file.toString().endsWith(".jsh"))
                    .sorted()
                    .toList();
        }
    }

    /** JShell goes on after an error and still exits with 0, so its output is all that tells. */
    @ParameterizedTest
    @MethodSource("scripts")
    void inJShell(Path script) throws Exception {
        Path copy = Files.copy(script, folder.resolve(script));
        String startup = Path.of("../tools/oct-cli/src/main/jshell/startup.jsh")
                .toAbsolutePath()
                .toString();
        String output = run(
                folder,
                "jshell",
                List.of(
                        "--class-path",
                        libraries(),
                        "--startup",
                        "DEFAULT",
                        "--startup",
                        startup,
                        copy.toString(),
                        "-"));
        assertThat(output.replaceAll("(?m)^.*(prefs|preferences).*$", ""))
                .isNotBlank()
                .doesNotContain("Error", "Exception", "cannot");
    }

    private void runPrograms(List<String> launch, String module) throws Exception {
        // JPEG 2000 frames, so that every native library is loaded.
        Path scan = Files.write(
                folder.resolve("scan.fda"),
                TopconFile.fda(SyntheticRetina.of(1, Biomarker.SRF).volume(3)).toArray());
        assertThat(java(launch, module + GradeFile.class.getName(), scan))
                .contains("atrophy not assessed", "Optional[[1]]");
        assertThat(java(launch, module + ResampleFile.class.getName(), scan)).contains("570 x 512");
    }

    private String java(List<String> launch, String main, Path scan) throws Exception {
        return run(
                Path.of("."),
                "java",
                Stream.concat(launch.stream(), Stream.of(main, scan.toString())).toList());
    }

    private String run(Path directory, String tool, List<String> arguments) throws Exception {
        List<String> command = new ArrayList<>(arguments);
        command.add(0, Path.of(System.getProperty("java.home"), "bin", tool).toString());
        Path log = folder.resolve("output.txt");
        Process process = new ProcessBuilder(command)
                .directory(directory.toFile())
                .redirectErrorStream(true)
                .redirectOutput(log.toFile())
                .start();
        try {
            process.getOutputStream().close();
            assertThat(process.waitFor(3, TimeUnit.MINUTES)).isTrue();
        } finally {
            process.destroyForcibly();
        }
        String output = Files.readString(log);
        assertThat(process.exitValue()).as(output).isZero();
        return output;
    }

    private static String libraries() throws IOException {
        return Files.readString(Path.of("target/library-path.txt")).strip();
    }
}
