package org.octgrader.cli;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.octgrader.eval.study.GraderStudy;
import org.octgrader.io.LabelTables;
import org.octgrader.io.testing.TopconFile;
import org.octgrader.synthetic.SyntheticRetina;

/** New JVMs that lack a library, or a folder from which one can run. */
@Tag("slow")
class SparseMachineTest {
    private static final String NOTHING = "no such jar";
    private static final String OCT = OctCommand.class.getName();

    @TempDir
    Path folder;

    /** Scores graders through the library, since the command also prints a report. */
    static final class Study {
        private Study() {}

        public static void main(String[] args) {
            System.out.println(GraderStudy.of(LabelTables.read(Path.of(args[0]))));
        }
    }

    @BeforeEach
    void writeInputs() throws IOException {
        Files.write(
                folder.resolve("scan.fda"),
                TopconFile.fda(SyntheticRetina.of(1).volume(2)).toArray());
        Files.writeString(
                folder.resolve("grades.csv"),
                "image,patient,grader,SRF\nscan.fda,1,A,1\nscan.fda,1,B,1\nb.fda,2,A,0\nb.fda,2,B,1\n");
    }

    @Test
    void gradingNeedsNeitherOpenCvNorLibTorch() throws Exception {
        String without = "opencv-|openblas-|pytorch-.*-(linux|macosx|windows)";
        assertThat(java(List.of(), without, OCT, "grade", "scan.fda").out()).contains("2 of 2 B-scans graded");
        Run doctor = java(List.of(), without, OCT, "doctor");
        assertThat(doctor.status()).isZero();
        assertThat(doctor.out()).contains("Add the dependency org.octgrader:oct-opencv");
        assertThat(java(
                                List.of(),
                                "pytorch-.*-(linux|macosx|windows)",
                                OCT,
                                "train",
                                "biomarkers",
                                "grades.csv",
                                "--out",
                                "new")
                        .err())
                .contains("oct: LibTorch, which training needs, cannot be loaded", "has natives for");
    }

    @Test
    void studiesNeedNoPlottingLibrary() throws Exception {
        Run study = java(List.of(), "jfreechart-|batik-|xmlgraphics-|j2html-", Study.class.getName(), "grades.csv");
        assertThat(study.status()).as(study.err()).isZero();
        assertThat(study.out()).contains("2 graders");
    }

    @Test
    void aReadOnlyOrNoexecFolderIsNamedWithItsSetting() throws Exception {
        assertThat(withMount("ro", "-Djava.io.tmpdir=mount", OCT, "grade", "scan.fda")
                        .err())
                .contains(
                        "oct: ONNX Runtime cannot be loaded",
                        "mount is missing or cannot be written",
                        "-Djava.io.tmpdir=");
        assertThat(withMount("noexec", "-Duser.home=mount", OCT, "grade", "scan.fda")
                        .err())
                .contains("JPEG 2000 decoder cannot be loaded", "mounted noexec", "-Dorg.bytedeco.javacpp.cachedir=");

        Run doctor = withMount("noexec", "-Duser.home=mount", "-Djava.io.tmpdir=mount", OCT, "doctor");
        assertThat(doctor.status()).isEqualTo(1);
        assertThat(doctor.out()).contains("-Djava.io.tmpdir=", "-Dorg.bytedeco.javacpp.cachedir=");
        assertThat(doctor.err()).contains("ONNX Runtime cannot be loaded", "mounted noexec");

        Run cured = withMount(
                "noexec", "-Duser.home=mount", "-Dorg.bytedeco.javacpp.cachedir=cache", OCT, "grade", "scan.fda");
        assertThat(cured.status()).as(cured.err()).isZero();
    }

    /** The mount exists only for the new process. */
    private Run withMount(String option, String... arguments) throws Exception {
        Files.createDirectories(folder.resolve("mount"));
        String mount = "mount -t tmpfs -o " + option + " none mount";
        assumeTrue(run(List.of("sh", "-c", "unshare -rm " + mount)).status() == 0, "This user may not mount a folder");
        return java(List.of("unshare", "-rm", "sh", "-c", mount + " && exec \"$@\"", "sh"), NOTHING, arguments);
    }

    private Run java(List<String> wrapper, String withoutJars, String... arguments) throws Exception {
        String classPath = Stream.of(System.getProperty("java.class.path").split(File.pathSeparator, -1))
                .filter(entry -> !new File(entry).getName().matches("(" + withoutJars + ").*"))
                .collect(Collectors.joining(File.pathSeparator));
        List<String> command = new ArrayList<>(wrapper);
        command.add(Path.of(System.getProperty("java.home"), "bin", "java").toString());
        command.addAll(List.of("-XX:TieredStopAtLevel=1", "-cp", classPath));
        command.addAll(List.of(arguments));
        return run(command);
    }

    private Run run(List<String> command) throws Exception {
        Path out = folder.resolve("out.txt");
        Path err = folder.resolve("err.txt");
        int status = new ProcessBuilder(command)
                .directory(folder.toFile())
                .redirectOutput(out.toFile())
                .redirectError(err.toFile())
                .start()
                .waitFor();
        return new Run(status, Files.readString(out), Files.readString(err));
    }
}
