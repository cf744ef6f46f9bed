package org.octgrader.examples;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.stream.DoubleStream;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import java.util.zip.ZipFile;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Nested;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestInstance;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import org.octgrader.examples.Folder.Output;
import org.octgrader.grading.BScanGrade;
import org.octgrader.grading.Biomarker;
import org.octgrader.io.OctImages;
import org.octgrader.io.Results;
import org.octgrader.io.testing.TopconFile;
import org.octgrader.scan.OctVolume;
import org.octgrader.synthetic.SyntheticRetina;
import org.octgrader.testing.SharedFiles;

/** Clones HEAD into an empty folder, installs it, and does there what the manual tells each kind of user to do. */
@Tag("outside")
class OutsideTest {
    private static final Path JDK = Path.of(System.getProperty("java.home"));

    @TempDir
    static Path temporary;

    static Folder clone;

    @BeforeAll
    static void install() throws Exception {
        Folder home = new Folder(Files.createDirectory(temporary.resolve("home")));
        home.run("git", "clone --quiet " + SharedFiles.projectRoot().toUri() + " octgrader");
        clone = new Folder(home.resolve("octgrader"));
        clone.maven(
                "install -Dquick -DskipTests -Prelease --projects oct-io,oct-eval,oct-measure,oct-models --also-make");
    }

    @ParameterizedTest
    @ValueSource(strings = {"core", "io", "inference", "eval", "models"})
    void sourcesAndJavadocAreBuilt(String module) throws IOException {
        String target = "oct-" + module + "/target/";
        assertThat(entries(target, "-sources.jar")).contains("module-info.java");
        assertThat(entries(target, "-javadoc.jar")).contains("org.octgrader." + module + "/module-summary.html");
    }

    @Nested
    @TestInstance(TestInstance.Lifecycle.PER_CLASS)
    class AnApplicationDeveloper {
        private Folder project;

        @BeforeAll
        void build() throws Exception {
            project = takeOut("application");
            project.maven("package");
            // JPEG 2000 frames, so that every native library is loaded.
            OctVolume volume = SyntheticRetina.of(1, Biomarker.SRF).volume(3);
            Files.write(project.resolve("scan.fda"), TopconFile.fda(volume).toArray());
        }

        @ParameterizedTest
        @ValueSource(
                strings = {
                    "--enable-native-access=ALL-UNNAMED -cp target/application.jar:target/lib/* "
                            + "org.octgrader.examples.GradeFile",
                    "--enable-native-access=com.microsoft.onnxruntime,org.bytedeco.javacpp,org.bytedeco.leptonica --add-modules ALL-MODULE-PATH "
                            + "-p target/application.jar:target/lib -m org.octgrader.examples/org.octgrader.examples.GradeFile",
                    "-jar target/shaded.jar"
                })
        void gradesAVendorFileWithNoWarning(String launch) throws Exception {
            assertThat(clone.resolve("docs/setup.md")).content().contains("java " + launch + " scan.e2e");
            for (Path jdk : List.of(JDK, jdk25())) {
                Output output = project.run(jdk.resolve("bin/java"), launch + " scan.fda");
                assertGraded(output);
                assertThat(output.err()).isEmpty();
            }
        }

        @Test
        void addsOpenCvForItsFilters() throws Exception {
            project.maven("dependency:copy-dependencies -DoutputDirectory=opencv -Popencv");
            String main = ResampleFile.class.getName();
            for (String launch : List.of(
                    "--enable-native-access=ALL-UNNAMED -cp target/application.jar:opencv/* " + main,
                    "--add-modules ALL-MODULE-PATH -p target/application.jar:opencv -m org.octgrader.examples/"
                            + main)) {
                assertThat(project.run(JDK.resolve("bin/java"), launch + " scan.fda")
                                .out())
                        .contains("570 x 512");
            }
        }

        @Test
        void getsNativesForOnePlatformAndNoTool() throws IOException {
            assertLibraries(project.list("target/lib"), "linux");
            assertThat(project.list("target/lib").stream()
                            .mapToLong(jar -> project.resolve("target/lib/" + jar)
                                    .toFile()
                                    .length())
                            .sum())
                    .isLessThan(80_000_000);
        }

        @Test
        void buildsForAnotherPlatform() throws Exception {
            project.maven("dependency:copy-dependencies -DoutputDirectory=arm -Djavacpp.platform=linux-arm64");
            assertLibraries(project.list("arm"), "linux-arm64");
        }

        @Test
        void usesGradle() throws Exception {
            assertGraded(project.run(tool("GRADLE"), "--no-daemon --quiet installDist run --args=scan.fda"));
            assertLibraries(project.list("build/install/application/lib"), "linux");
        }

        private static void assertGraded(Output output) {
            assertThat(output.out()).contains("Optional[[1]]");
        }

        private static void assertLibraries(List<String> jars, String platform) {
            assertThat(jars).noneMatch(jar -> jar.matches("(pytorch|tribuo|spark|picocli|jetty|javalin|sqlite).*"));
            assertThat(jars)
                    .filteredOn(jar -> jar.startsWith("oct-"))
                    .map(jar -> jar.replaceFirst("-\\d.*", ""))
                    .containsExactlyInAnyOrder("oct-core", "oct-io", "oct-inference", "oct-models");
            assertThat(jars)
                    .filteredOn(jar -> jar.matches(".*-(linux|windows|macosx|android|ios)-.*"))
                    .allMatch(jar -> jar.contains(platform))
                    .map(jar -> jar.replaceFirst("-.*", ""))
                    .containsExactlyInAnyOrder("javacpp", "leptonica");
        }
    }

    @Nested
    class AVendor {
        @Test
        void gradesItsOwnFormatWithItsOwnExportAsPyTorchWould() throws Exception {
            Folder project = takeOut("vendor");
            project.maven("package");
            assertThat(project.list("target/lib")).noneMatch(jar -> jar.startsWith("oct-models"));

            OctVolume volume = SyntheticRetina.of(1, Biomarker.SRF).volume(3);
            Files.write(project.resolve("scan.acme"), AcmeFiles.ofLeftEye(volume));
            for (int i = 0; i < 3; i++) {
                try (OutputStream out = Files.newOutputStream(project.resolve(i + ".png"))) {
                    OctImages.writePng(volume.bScans().get(i).image(), out);
                }
            }
            List<String> real = new ArrayList<>();
            try (Stream<Path> files = Files.list(SharedFiles.require("data/kermany/images"))) {
                List<Path> all = files.sorted().toList();
                for (int i = 0; i < all.size(); i += 200) {
                    real.add(Files.copy(all.get(i), project.resolve(i + ".jpeg"))
                            .getFileName()
                            .toString());
                }
            }
            String pictures = String.join(" ", real);

            double[] expected = Stream.of(
                            project.run(tool("TORCH_PYTHON"), "model/export.py 0.png 1.png 2.png " + pictures)
                                    .out()
                                    .split("\\s+"))
                    .mapToDouble(Double::parseDouble)
                    .toArray();
            assertThat(project.list("model")).contains("model.onnx.data");
            project.run(clone.resolve("oct"), "bundle create model --out acme.zip");
            assertThat(project.run(clone.resolve("oct"), "bundle verify acme.zip")
                            .out())
                    .contains("passes in float");
            String launch = "-cp target/vendor.jar:target/lib/* org.octgrader.examples.acme.GradeToJson";
            List<String> lines = project.run(JDK.resolve("bin/java"), launch + " acme.zip scan.acme " + pictures)
                    .out()
                    .lines()
                    .toList();

            List<BScanGrade> grades = new ArrayList<>();
            for (String line : lines) {
                assertThat(ResultSchema.violations(line)).isEmpty();
                grades.addAll(Results.fromJson(line).grading().biomarkers().bScans());
            }
            double[] actual = grades.stream()
                    .flatMap(grade -> Stream.of(Biomarker.SRF, Biomarker.IRF, Biomarker.DRUSEN)
                            .map(grade::finding))
                    .mapToDouble(finding -> finding.probability().orElseThrow())
                    .toArray();
            assertThat(actual).hasSize(3 * (3 + real.size())).containsExactly(expected, within(1e-3));
            System.out.println("Largest difference from PyTorch: "
                    + IntStream.range(0, actual.length)
                            .mapToDouble(i -> Math.abs(actual[i] - expected[i]))
                            .max()
                            .orElseThrow());
            // The match would be empty if the probabilities were saturated, or the same for every picture.
            assertThat(DoubleStream.of(expected)).allMatch(probability -> probability > 0.02 && probability < 0.98);
            assertThat(grades.stream()
                            .map(grade -> Math.round(
                                    grade.finding(Biomarker.SRF).probability().orElseThrow() * 200))
                            .distinct())
                    .hasSizeGreaterThan(5);
        }
    }

    @Nested
    class AnAcademicGroup {
        @Test
        void runsTheDemoOfTheReadme() throws Exception {
            assertThat(clone.run(clone.resolve("oct"), "demo").out()).contains("49 of 49 B-scans graded");
        }

        @Test
        void readsGradesShowsAndScoresInJShell() throws Exception {
            List<String> lines = withoutErrors(clone.run(clone.resolve("oct"), "jshell " + script("study")));
            assertThat(lines).anyMatch(line -> line.startsWith("Biomarkers: 3 of 3 B-scans graded: SRF in 1"));
            assertThat(lines).anyMatch(line -> line.endsWith("map.png") && Files.exists(Path.of(line)));
            assertThat(lines)
                    .last()
                    .asString()
                    .startsWith("Evaluation of 36 images")
                    .endsWith("0 warnings");
        }

        @Test
        void startsTheCommandAndJShellOnJdk25WithNoShellScript() throws Exception {
            clone.run(clone.resolve("oct"), "--version");
            String command = "-jar tools/oct-cli/target/oct.jar doctor";
            String jshell = "-R--enable-native-access=ALL-UNNAMED --class-path tools/oct-cli/target/oct.jar"
                    + " --startup DEFAULT --startup tools/oct-cli/src/main/jshell/startup.jsh";
            assertThat(clone.resolve("docs/setup.md")).content().contains("java " + command, "jshell " + jshell);

            Output doctor = clone.run(jdk25().resolve("bin/java"), command);
            assertThat(doctor.out()).contains("ONNX Runtime");
            assertThat(doctor.err()).isEmpty();
            assertThat(withoutErrors(clone.run(jdk25().resolve("bin/jshell"), jshell + " " + script("agreement"))))
                    .anyMatch(line -> line.startsWith("A on fluid: "))
                    .anyMatch(line -> line.startsWith("Plots: "));
        }

        private static String script(String name) {
            return "-R-Djava.io.tmpdir=" + temporary + " examples/" + name + ".jsh -";
        }

        /** JShell goes on after an error and still exits with 0, so its output is all that tells. */
        private static List<String> withoutErrors(Output output) {
            assertThat(output.out() + output.err())
                    .doesNotContain("Error", "Exception", "cannot find", "cannot be invoked", "WARNING");
            return output.out().lines().toList();
        }
    }

    private static Folder takeOut(String example) throws IOException {
        return new Folder(
                Files.move(clone.resolve("examples/" + example), clone.path().resolveSibling(example)));
    }

    private static Path jdk25() {
        assertThat(tool("JAVA25_HOME").resolve("release")).content().contains("JAVA_VERSION=\"25");
        return tool("JAVA25_HOME");
    }

    private static Path tool(String variable) {
        return Path.of(Objects.requireNonNull(System.getenv(variable), variable + " is not set; run .ci/outside"));
    }

    private static List<String> entries(String folder, String suffix) throws IOException {
        String jar = clone.list(folder).stream()
                .filter(name -> name.endsWith(suffix))
                .findAny()
                .orElseThrow();
        try (ZipFile zip = new ZipFile(clone.resolve(folder + jar).toFile())) {
            return zip.stream().map(entry -> entry.getName()).toList();
        }
    }
}
