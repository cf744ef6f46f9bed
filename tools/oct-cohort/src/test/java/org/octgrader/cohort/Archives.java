package org.octgrader.cohort;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.LocalDate;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalDouble;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.apache.commons.csv.CSVFormat;
import org.apache.commons.csv.CSVParser;
import org.apache.commons.csv.CSVRecord;
import org.octgrader.grading.BScanGrade;
import org.octgrader.grading.Biomarker;
import org.octgrader.grading.Finding;
import org.octgrader.grading.VolumeBiomarkers;
import org.octgrader.io.testing.E2eFile;
import org.octgrader.io.testing.TestScans;
import org.octgrader.result.Grading;
import org.octgrader.result.Provenance;
import org.octgrader.scan.AcquisitionTime;
import org.octgrader.scan.Laterality;
import org.octgrader.scan.OctVolume;
import org.octgrader.scan.Patient;
import org.octgrader.testing.Stagings;

/** Small archives in real formats, and a grader that reads a scan's stage, as a letter of {@link Stagings}, off its width. */
final class Archives {
    static final Provenance PROVENANCE = provenance("a");
    static final int B_SCANS = 5;
    static final int FLUID_AT = 3;
    private static final int NARROWEST = 48;

    final Path root;
    final Path out;
    final AtomicInteger calls = new AtomicInteger();

    Archives(Path folder) throws IOException {
        root = Files.createDirectories(folder.resolve("archive"));
        out = folder.resolve("out");
    }

    static Provenance provenance(String digest) {
        return new Provenance("test", digest, "none", "float", "cpu", false, true, false, 0, "none");
    }

    static OctVolume volume(char stage, String id, Laterality eye, String date) {
        return volume(stage, Patient.of(id, "Maud", "Oakeshott", LocalDate.of(1938, 5, 6), null), eye, date);
    }

    static OctVolume volume(char stage, Patient patient, Laterality eye, String date) {
        OctVolume drawn = TestScans.volume(B_SCANS, NARROWEST + Stagings.LETTERS.indexOf(stage), 64);
        return OctVolume.builder(drawn.bScans())
                .localizer(drawn.localizer().orElseThrow())
                .details(drawn.details().toBuilder()
                        .patient(patient)
                        .laterality(eye)
                        .acquisitionTime(
                                AcquisitionTime.of(LocalDate.parse(date).atTime(12, 0)))
                        .build())
                .build();
    }

    /** The quality index is ten times the letter's position. */
    static Grading grading(char stage, int series, int bScans, List<String> warnings, Provenance provenance) {
        List<BScanGrade> grades = IntStream.range(0, bScans)
                .mapToObj(index -> new BScanGrade(
                        Map.of(Biomarker.SRF, Finding.of(index == FLUID_AT ? 0.9 : 0.1, 0.5)),
                        Optional.empty(),
                        OptionalDouble.of(10 * Stagings.LETTERS.indexOf(stage))))
                .toList();
        return new Grading(series, new VolumeBiomarkers(grades), Stagings.of(stage), warnings, provenance);
    }

    static Grading grade(OctVolume volume, Provenance provenance) {
        char stage = Stagings.LETTERS.charAt(volume.width() - NARROWEST);
        return grading(stage, volume.series(), volume.bScans().size(), volume.warnings(), provenance);
    }

    Path write(String name, byte[] content) throws IOException {
        Path file = root.resolve(name);
        Files.createDirectories(file.getParent());
        return Files.write(file, content);
    }

    Path e2e(String name, OctVolume... volumes) throws IOException {
        return write(name, E2eFile.write(volumes));
    }

    Path e2e(String name, char stage) throws IOException {
        return e2e(name, volume(stage, "MRN-1", Laterality.OD, "2020-01-01"));
    }

    void pictures(String folder, char stage) throws IOException {
        OctVolume volume = volume(stage, "", Laterality.OD, "2020-01-01");
        for (int i = 0; i < B_SCANS; i++) {
            byte[] png =
                    TestScans.encode(TestScans.buffered(volume.bScans().get(i).image()), "png");
            write(folder + "/Oakeshott-" + stage + i + ".png", png);
        }
    }

    Cohort cohort() {
        return Cohort.of(root, out);
    }

    Cohort named() {
        return cohort().pseudonyms(false);
    }

    CohortSummary run(Cohort cohort) throws IOException {
        return run(cohort, PROVENANCE);
    }

    CohortSummary run(Cohort cohort, Provenance provenance) throws IOException {
        calls.set(0);
        return cohort.grade(
                volume -> {
                    calls.incrementAndGet();
                    return grade(volume, provenance);
                },
                provenance);
    }

    /** Returns some columns of a table, joined by bars. */
    List<String> rows(String table, String... columns) throws IOException {
        CSVFormat format = CSVFormat.RFC4180.builder().setHeader().get();
        try (CSVParser parser = CSVParser.parse(Files.readString(out.resolve(table + ".csv")), format)) {
            return parser.stream().map(row -> joined(row, columns)).toList();
        }
    }

    /** Returns the data of the cohort's page. */
    JsonNode page() throws IOException {
        String html = Files.readString(out.resolve("index.html"));
        return new ObjectMapper().readTree(html.substring(html.indexOf("{\"rows\"")));
    }

    /** Returns the files anywhere among the results whose names end in some way. */
    List<Path> outputs(String ending) throws IOException {
        try (Stream<Path> all = Files.walk(out)) {
            return all.filter(
                            file -> Files.isRegularFile(file) && file.toString().endsWith(ending))
                    .toList();
        }
    }

    private static String joined(CSVRecord row, String... columns) {
        if (!row.isConsistent()) {
            throw new AssertionError("A torn row: " + row);
        }
        return String.join("|", List.of(columns).stream().map(row::get).toList());
    }
}
