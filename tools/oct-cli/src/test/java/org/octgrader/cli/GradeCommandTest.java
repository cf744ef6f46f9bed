package org.octgrader.cli;

import static org.assertj.core.api.Assertions.assertThat;
import static org.octgrader.cli.Run.oct;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.octgrader.bundle.Bundle;
import org.octgrader.grading.Biomarker;
import org.octgrader.inference.OctGrader;
import org.octgrader.io.OctFiles;
import org.octgrader.io.Results;
import org.octgrader.io.testing.E2eFile;
import org.octgrader.result.GradedScan;
import org.octgrader.scan.BScan;
import org.octgrader.synthetic.SyntheticRetina;
import org.octgrader.testing.Pictures;

class GradeCommandTest {
    @TempDir
    Path folder;

    private Path eye;

    @BeforeEach
    void drawAnEye() {
        eye = folder.resolve("an eye");
        List<BScan> scans = SyntheticRetina.of(1, Biomarker.SRF).volume(3).bScans();
        for (int i = 0; i < scans.size(); i++) {
            Pictures.save(scans.get(i).image(), eye.resolve((8 + i) + ".png"));
        }
    }

    @Test
    void aFolderIsOneVolumeAndGivesWhatTheApiGives() {
        Run run = oct("grade", eye, "--json", "-", "--csv", folder.resolve("out/rows.csv"));
        assertThat(run.status()).isZero();
        assertThat(run.err()).isEmpty();
        try (OctGrader grader = OctGrader.create()) {
            assertThat(run.out())
                    .isEqualTo(Results.toJson(new GradedScan(eye.toString(), grader.grade(OctFiles.read(eye)))) + "\n");
        }
        assertThat(folder.resolve("out/rows.csv")).content().hasLineCount(4).contains(eye + ",0,2,true,");
    }

    @Test
    void eachGradesFilesApartInNaturalOrderWithAReportEach() {
        Run run = oct("grade", eye, eye.resolve("8.png"), "--each", "--csv", "-", "--report", folder.resolve("pages"));
        assertThat(run.out()
                        .lines()
                        .skip(1)
                        .map(row -> Path.of(row.split(",", 2)[0]).getFileName().toString()))
                .containsExactly("8.png", "9.png", "10.png", "8.png");
        assertThat(folder.resolve("pages").toFile().list())
                .containsOnly("8.png.html", "9.png.html", "10.png.html", "8.png-2.html");
    }

    @Test
    void aBadFileIsOneLineAndTheOthersAreStillGraded() throws IOException {
        Path bad = Files.writeString(folder.resolve("bad.png"), "not a picture");
        Run run = oct("grade", bad, eye, "--json", "-");
        assertThat(run.status()).isEqualTo(2);
        assertThat(run.err()).hasLineCount(1).startsWith("oct: " + bad + ": ");
        assertThat(run.out()).hasLineCount(1);
    }

    @Test
    void neverReplacesAnInputNorAnEarlierResultWithNothing() throws IOException {
        byte[] picture = Files.readAllBytes(eye.resolve("9.png"));
        assertThat(oct("grade", eye, "--csv", eye.resolve("9.png")).err()).contains("is a scan");
        assertThat(eye.resolve("9.png")).hasBinaryContent(picture);
        Path earlier = Files.writeString(folder.resolve("earlier.csv"), "kept");
        assertThat(oct("grade", folder.resolve("none"), "--csv", earlier).status())
                .isEqualTo(2);
        assertThat(earlier).hasContent("kept");
        assertThat(folder.toFile().list()).containsOnly("an eye", "earlier.csv");
    }

    @ParameterizedTest
    @CsvSource({
        "--device, cuda, onnxruntime_gpu",
        "--device, tpu, not tpu",
        "--threads, 0, Threads must be",
        "--precision, half, --precision",
        "--bundle, nowhere, nowhere: does not exist"
    })
    void aBadOptionIsOneLine(String option, String value, String cause) {
        Run run = oct("grade", eye, option, value);
        assertThat(run.status()).isEqualTo(2);
        assertThat(run.err()).hasLineCount(1).contains(cause);
    }

    @Test
    void aReadersGuessRulesOutAConfidentStage() throws IOException {
        byte[] sound = E2eFile.write(SyntheticRetina.of(1).volume(19));
        Path file = Files.write(folder.resolve("scan.e2e"), sound);
        assertThat(oct("grade", file, "--json", "-").out()).contains("\"NORMAL\",\"confident\":true");

        sound[sound.length / 2] ^= 1;
        assertThat(oct("grade", Files.write(file, sound), "--json", "-").out())
                .contains("\"NORMAL\",\"confident\":false", "but the checksum of a B-scan does not match");
    }

    @Test
    void theDemoSaysThatItIsSynthetic() {
        Run run = oct("demo", "--report", folder);
        assertThat(run.out()).contains("synthetic", "49 of 49 B-scans graded", "has seen no real volume");
        assertThat(folder.resolve("synthetic-scan.html")).content().contains("This scan is synthetic");
    }

    @Test
    void aHandWrittenBundleIsCompletedAndUsed() throws IOException {
        Path draft = folder.resolve("draft");
        Bundle.embedded().write(draft);
        String manifest = Files.readString(draft.resolve("bundle.json"));
        Files.writeString(
                draft.resolve("bundle.json"),
                manifest.replaceFirst("(?s),\\s*\"self_test\".*", "}").replaceFirst("\"name\" : \"", "$0my-"));
        assertThat(oct("bundle", "verify", draft).status()).isEqualTo(2);
        assertThat(oct("bundle", "create", draft, "--out", folder.resolve("mine"))
                        .out())
                .contains("passes in float", "passes in int8");
        assertThat(oct("doctor", "--bundle", folder.resolve("mine")).out()).contains("Bundle:     my-");
    }
}
