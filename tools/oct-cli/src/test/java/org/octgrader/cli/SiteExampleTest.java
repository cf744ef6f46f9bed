package org.octgrader.cli;

import static org.assertj.core.api.Assertions.assertThat;
import static org.octgrader.grading.Biomarker.HEALTHY;
import static org.octgrader.grading.Biomarker.SRF;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Random;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.DisabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.api.io.TempDir;
import org.octgrader.io.LabelTables;
import org.octgrader.io.Results;
import org.octgrader.result.GradedScan;
import org.octgrader.staging.Stage;
import org.octgrader.testing.SharedFiles;

/**
 * Runs examples/site/route.sh on drawn Topcon files. It starts from a small bundle that it trains on other drawings,
 * so that it does not depend on how the embedded models take drawings. It shows the route, not accuracy.
 */
@Tag("slow")
@DisabledOnOs(OS.WINDOWS)
class SiteExampleTest {
    private static final List<Integer> LABELLED = DrawnSite.patients(1000, 64, HEALTHY, SRF);

    @TempDir
    static Path folder;

    private static Path bundle;

    @BeforeAll
    static void trainAndDraw() throws IOException {
        bundle = folder.resolve("bundle");
        DrawnModel.train().write(bundle);
        DrawnSite.topconFiles(folder.resolve("scans"), LABELLED);
        DrawnSite.topconFiles(folder.resolve("new"), DrawnSite.patients(2001, 4, HEALTHY, SRF));
    }

    @Test
    void trueLabelsEarnConfidentStages() throws IOException, InterruptedException {
        Path site = site("true", LABELLED);

        assertThat(route(site)).contains("Late against non-late", "Stages can be confident on TOPCON scans");

        assertThat(LabelTables.read(site.resolve("before.csv")).rows())
                .hasSameSizeAs(LABELLED)
                .allMatch(row -> row.notes().get("confident").equals("false"));
        JsonNode study = new ObjectMapper().readTree(site.resolve("study.json").toFile());
        assertThat(study.at("/staging/late/model/mcc").asDouble()).isGreaterThan(0.8);
        assertThat(study.at("/staging/late/central_b_scan_truth/coverage").asDouble())
                .isEqualTo(1);
        List<GradedScan> after = Results.readJsonLines(site.resolve("after.jsonl"));
        assertThat(after)
                .extracting(scan -> scan.grading().staging().stage())
                .containsExactly(Stage.NORMAL, Stage.FLUID_CAUSE_UNKNOWN, Stage.NORMAL, Stage.FLUID_CAUSE_UNKNOWN);
        assertThat(after).anyMatch(scan -> scan.grading().staging().confident());
        assertThat(after)
                .allSatisfy(scan ->
                        assertThat(scan.grading().provenance().calibration()).contains("TOPCON"));
    }

    @Test
    void shuffledLabelsEarnNone() throws IOException, InterruptedException {
        List<Integer> shuffled = new ArrayList<>(LABELLED);
        Collections.shuffle(shuffled, new Random(1));
        Path site = site("shuffled", shuffled);

        assertThat(route(site)).contains("No stage will be confident on TOPCON scans: the stager failed its check");

        assertThat(Results.readJsonLines(site.resolve("after.jsonl")))
                .hasSize(4)
                .noneMatch(scan -> scan.grading().staging().confident());
    }

    @Test
    void tooFewPatientsAreToldHowManyMoreAndAnotherMakeIsRefused() throws IOException {
        List<Integer> few = LABELLED.subList(0, 20);
        Path labels = Files.writeString(folder.resolve("few.csv"), DrawnSite.labels(few, few));

        assertThat(succeeds("train", "calibrate", labels, "--bundle", bundle, "--out", folder.resolve("few")))
                .contains("Volumes, MNV: needs 20 more patients with it", "No stage will be confident on TOPCON");
        Run zeiss = Run.oct(
                "train",
                "calibrate",
                labels,
                "--bundle",
                bundle,
                "--vendor",
                "zeiss",
                "--out",
                folder.resolve("zeiss"));
        assertThat(zeiss.status()).isEqualTo(2);
        assertThat(zeiss.err()).contains("line 2 names a scan by TOPCON");
    }

    @Test
    void aLabelOfOnesOwnIsGradedReportedAndEvaluated() throws IOException {
        List<Integer> patients = DrawnSite.patients(3000, 6, HEALTHY, DrawnSite.DRAWN_AS_OWN_LABEL);
        Path own = folder.resolve("own");
        DrawnSite.topconFiles(own.resolve("scans"), patients);
        Path labels = Files.writeString(own.resolve("labels.csv"), DrawnSite.labels(patients, patients));
        Path rows = own.resolve("rows.csv");
        Path lines = own.resolve("lines.jsonl");

        succeeds(
                "grade",
                own.resolve("scans"),
                "--each",
                "--bundle",
                bundle,
                "--csv",
                rows,
                "--json",
                lines,
                "--report",
                own.resolve("reports"));

        JsonNode study = new ObjectMapper()
                .readTree(
                        succeeds("evaluate", rows, labels, "--label", "bare patch", "--compare", lines, "--json", "-"));
        assertThat(study.at("/labels/BARE_PATCH/auc").asDouble()).isGreaterThan(0.8);
        assertThat(study.at("/comparison/BARE_PATCH/difference").asDouble(1)).isZero();
        try (Stream<Path> reports = Files.list(own.resolve("reports"))) {
            assertThat(reports)
                    .isNotEmpty()
                    .allSatisfy(report -> assertThat(report).content().contains(DrawnSite.OWN_LABEL));
        }
    }

    /** Returns a folder in which the labelled scans have the labels of these eyes. */
    private static Path site(String name, List<Integer> eyes) throws IOException {
        Path site = Files.createDirectory(folder.resolve(name));
        Files.createSymbolicLink(site.resolve("scans"), folder.resolve("scans"));
        Files.createSymbolicLink(site.resolve("new"), folder.resolve("new"));
        Files.writeString(site.resolve("labels.csv"), DrawnSite.labels(LABELLED, eyes));
        return site;
    }

    /** Runs the script with an {@code oct} that is made of the classes under test, and returns all that it printed. */
    private static String route(Path site) throws IOException, InterruptedException {
        Path oct = Files.writeString(
                site.resolve("oct"),
                "#!/bin/sh\nexec \"$JAVA\" -XX:TieredStopAtLevel=1 " + OctCommand.class.getName() + " \"$@\"\n");
        assertThat(oct.toFile().setExecutable(true)).isTrue();
        ProcessBuilder script = new ProcessBuilder(
                        "bash",
                        SharedFiles.projectRoot()
                                .resolve("examples/site/route.sh")
                                .toString(),
                        "--bundle",
                        bundle.toString())
                .directory(site.toFile())
                .redirectErrorStream(true);
        script.environment().put("OCT", oct.toString());
        script.environment()
                .put(
                        "JAVA",
                        Path.of(System.getProperty("java.home"), "bin", "java").toString());
        script.environment().put("CLASSPATH", System.getProperty("java.class.path"));
        Process process = script.start();
        String printed = new String(process.getInputStream().readAllBytes(), StandardCharsets.UTF_8);
        assertThat(process.waitFor()).as(printed).isZero();
        return printed;
    }

    private static String succeeds(Object... arguments) {
        Run run = Run.oct(arguments);
        assertThat(run.status()).as(run.err()).isZero();
        return run.out();
    }
}
