package org.octgrader.spark;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.io.OutputStream;
import java.math.BigDecimal;
import java.math.RoundingMode;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.LocalDate;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.Stream;
import org.apache.commons.csv.CSVFormat;
import org.apache.commons.csv.CSVParser;
import org.apache.parquet.example.data.Group;
import org.apache.parquet.hadoop.ParquetReader;
import org.apache.parquet.hadoop.example.GroupReadSupport;
import org.apache.parquet.schema.Type;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.condition.EnabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.api.io.TempDir;
import org.octgrader.bundle.Bundle;
import org.octgrader.cohort.Cohort;
import org.octgrader.grading.Biomarker;
import org.octgrader.inference.OctGrader;
import org.octgrader.io.OctImages;
import org.octgrader.io.tables.CsvCells;
import org.octgrader.io.testing.E2eFile;
import org.octgrader.io.testing.HeyexXmlFiles;
import org.octgrader.io.testing.TestScans;
import org.octgrader.io.testing.TopconFile;
import org.octgrader.io.testing.VolFiles;
import org.octgrader.scan.OctVolume;
import org.octgrader.synthetic.SyntheticRetina;

/** Submits the packaged jar to real Spark, and compares its tables with those of a run on one machine. */
@Tag("slow")
@Timeout(600)
class SparkSubmitIT {
    @TempDir
    static Path folder;

    private static Path archive;
    private static Path key;
    private static SparkHome spark;

    private Process driver;

    @BeforeAll
    static void gradeOnOneMachine() throws IOException {
        archive = Files.createDirectory(folder.resolve("archive"));
        for (int i = 0; i < 8; i++) {
            Files.write(archive.resolve("Miller 100% " + i + ".vol"), VolFiles.write(volume(i, i == 0 ? 16 : 3)));
        }
        Files.write(archive.resolve("two.e2e"), E2eFile.write(volume(8, 2), volume(9, 3)));
        Files.write(archive.resolve("topcon.fda"), TopconFile.fda(volume(10, 2)).toArray());
        Files.write(archive.resolve("empty.fda"), new byte[0]);
        Files.writeString(archive.resolve("notes.txt"), "unrelated");
        HeyexXmlFiles.write(Files.createDirectories(archive.resolve("a/heyex")), volume(11, 2));
        Path stack = Files.createDirectories(archive.resolve("a/stack"));
        for (int i = 0; i < 2; i++) {
            try (OutputStream png = Files.newOutputStream(stack.resolve(i + ".png"))) {
                OctImages.writePng(SyntheticRetina.of(i).bScan().image(), png);
            }
        }
        Cohort cohort =
                Cohort.of(archive, folder.resolve("single")).pictures(false).measure(true);
        try (OctGrader grader = OctGrader.create()) {
            assertThat(cohort.grade(grader).scans()).isEqualTo(13);
        }
        key = cohort.keyFile();
        spark = SparkHome.in(folder.resolve("spark"));
    }

    @AfterEach
    void stopSpark() {
        driver.descendants().forEach(ProcessHandle::destroyForcibly);
        driver.destroyForcibly();
    }

    @Test
    void localModeOnAnotherFileSystem() throws IOException, InterruptedException {
        // The key alone, so that this run must write the look-up table itself.
        Path bareKey =
                Files.write(folder.resolve("bare.csv"), Files.readAllLines(key).subList(0, 3));
        Path log = folder.resolve("local.log");
        driver = spark.submit(
                List.of(
                        "--master",
                        "local[2]",
                        "--conf",
                        "spark.hadoop.fs.viewfs.mounttable.test.link./scans=" + archive.toUri()),
                List.of("viewfs://test/scans", "--out", folder + "/local", "--key", bareKey.toString(), "--measure"),
                log);

        assertSameAsOnOneMachine("local", log);
        assertThat(Files.readAllLines(bareKey)).containsExactlyInAnyOrderElementsOf(Files.readAllLines(key));
        assertThat(text(log)).containsOnlyOnce("Loaded OctGrader").doesNotContain("ller 100", "id-4711");
    }

    @Test
    @EnabledOnOs(OS.LINUX)
    void separateExecutorsWithOneKilled() throws IOException, InterruptedException {
        Path bundle = folder.resolve("bundle");
        Bundle.embedded().write(bundle);
        Path log = folder.resolve("cluster.log");
        driver = spark.submit(
                List.of("--master", "local-cluster[1,1,1024]"),
                List.of(
                        archive.toString(),
                        "--out",
                        folder + "/cluster",
                        "--key",
                        key.toString(),
                        "--measure",
                        "--bundle",
                        bundle.toString()),
                log);
        // Executor 0 is in the middle of a task when its grader has just loaded.
        // It is the only one, so its replacement must fetch the bundle and do the rest.
        while (driver.isAlive() && !executorLog(0).contains("Loaded OctGrader")) {
            Thread.sleep(20);
        }
        List<ProcessHandle> doomed = driver.descendants()
                .filter(process -> commandOf(process).contains("--executor-id 0 "))
                .toList();
        assertThat(doomed).as(text(log)).hasSize(1);
        doomed.get(0).destroyForcibly();

        assertSameAsOnOneMachine("cluster", log);
        assertThat(text(log)).contains("Lost executor 0", "Lost task");
        assertThat(executorLog(1)).containsOnlyOnce("Loaded OctGrader");
    }

    private void assertSameAsOnOneMachine(String out, Path log) throws IOException, InterruptedException {
        assertThat(driver.waitFor()).as(() -> text(log)).isZero();
        assertThat(text(log)).contains("13 scans, 1 failures, 1 unrelated files");
        for (String table : List.of("volumes", "failures", "bscans")) {
            assertThat(parquet(folder.resolve(out).resolve(table))).containsExactlyInAnyOrderElementsOf(csv(table));
        }
        assertThat(csv("volumes")).anyMatch(row -> !row.get("drusen_volume_mm3").isEmpty());
        List<Map<String, String>> rates = parquet(folder.resolve(out).resolve("rates"));
        assertThat(rates).isNotEmpty().hasSameSizeAs(csv("eyes"));
        for (Map<String, String> eye : rates) {
            assertThat(csv("eyes")).anyMatch(row -> row.entrySet().containsAll(eye.entrySet()));
        }
    }

    private static List<Map<String, String>> csv(String table) throws IOException {
        String text = Files.readString(folder.resolve("single/" + table + ".csv"));
        List<Map<String, String>> rows = new ArrayList<>();
        try (CSVParser parser =
                CSVParser.parse(text, CSVFormat.RFC4180.builder().setHeader().get())) {
            parser.forEach(row -> rows.add(new TreeMap<>(row.toMap())));
        }
        if (table.equals("bscans")) {
            rows.forEach(row -> row.keySet().removeAll(List.of("kermany_class", "warnings")));
        }
        return rows;
    }

    private static List<Map<String, String>> parquet(Path table) throws IOException {
        List<Map<String, String>> rows = new ArrayList<>();
        org.apache.hadoop.fs.Path path = new org.apache.hadoop.fs.Path(table.toUri());
        try (ParquetReader<Group> reader =
                ParquetReader.builder(new GroupReadSupport(), path).build()) {
            for (Group group = reader.read(); group != null; group = reader.read()) {
                Map<String, String> row = new TreeMap<>();
                for (Type field : group.getType().getFields()) {
                    String name = field.getName();
                    row.put(name, group.getFieldRepetitionCount(name) == 0 ? "" : asInCsv(group, field));
                }
                rows.add(row);
            }
        }
        return rows;
    }

    private static String asInCsv(Group group, Type field) {
        String name = field.getName();
        String text = group.getValueToString(group.getType().getFieldIndex(name), 0);
        if (name.equals("date")) {
            return LocalDate.ofEpochDay(Long.parseLong(text)).toString();
        }
        if (Biomarker.ALL.stream().anyMatch(biomarker -> biomarker.name().equals(name))) {
            return new BigDecimal(text).setScale(8, RoundingMode.HALF_EVEN).toPlainString();
        }
        return field.asPrimitiveType().getPrimitiveTypeName().javaType == double.class
                ? CsvCells.number(Double.parseDouble(text))
                : text;
    }

    private static OctVolume volume(int seed, int bScans) {
        return OctVolume.builder(SyntheticRetina.of(seed, Biomarker.DRUSEN)
                        .volume(bScans)
                        .bScans())
                .details(TestScans.volume(2, 8, 8).details())
                .build();
    }

    // ProcessHandle gives up on a command line as long as an executor's.
    private static String commandOf(ProcessHandle process) {
        return text(Path.of("/proc/" + process.pid() + "/cmdline")).replace('\0', ' ');
    }

    private static String executorLog(int id) throws IOException {
        Path work = Files.createDirectories(spark.folder().resolve("work"));
        try (Stream<Path> applications = Files.list(work)) {
            return applications
                    .map(application -> text(application.resolve(id + "/stderr")))
                    .findFirst()
                    .orElse("");
        }
    }

    private static String text(Path file) {
        try {
            return Files.readString(file, ISO_8859_1);
        } catch (IOException e) {
            return "";
        }
    }
}
