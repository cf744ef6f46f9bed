package org.octgrader.cohort.state;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.apache.commons.csv.CSVFormat;
import org.apache.commons.csv.CSVParser;
import org.apache.commons.csv.CSVRecord;
import org.jdbi.v3.core.Handle;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.octgrader.cohort.archive.Tree;
import org.octgrader.cohort.report.CohortReport;
import org.octgrader.cohort.scan.Screening;
import org.octgrader.testing.Gradings;

/** The files under format-1 are what {@code oct cohort} of commit 3c7f8a6 made of two drawn visits of one eye. */
class ReleasedStateTest {
    @TempDir
    Path folder;

    private Path out;
    private Path key;
    private Path archive;

    @BeforeEach
    void copyTheReleasedResults() throws IOException {
        out = Files.createDirectory(folder.resolve("out"));
        copy(Tree.STATE_FILE, out);
        key = copy("out.key.csv", folder);
        // Only their names are needed, as nothing is graded.
        archive = Files.createDirectory(folder.resolve("archive"));
        Files.createFile(archive.resolve("first.e2e"));
        Files.createFile(archive.resolve("second.e2e"));
    }

    @Test
    void itsResultsGiveEveryCellOfTheTablesThatItWrote() throws IOException {
        CohortState.use(out, key, state -> {
            String settings = state.database
                    .select("SELECT DISTINCT settings FROM scans")
                    .mapTo(String.class)
                    .one();
            Plan.of(archive, state, settings, false);
            state.database.execute("UPDATE plan SET current = 1");
            return CohortReport.write(
                    new StoredCohort(state, settings, true, volume -> {
                        throw new AssertionError("Stored results are not graded again");
                    }),
                    new CohortReport.Settings(Gradings.PROVENANCE, Screening.DEFAULT, 0, true, 0),
                    out);
        });

        for (String table : List.of("volumes.csv", "bscans.csv", "eyes.csv")) {
            List<Map<String, String>> released = rows(copy(table, folder));
            assertThat(released).isNotEmpty();
            assertThat(rows(out.resolve(table)))
                    .as(table)
                    .zipSatisfy(released, (now, then) -> assertThat(now).containsAllEntriesOf(then));
        }
    }

    @Test
    void upgradingItKeepsEveryRowAndEveryPseudonym() throws IOException {
        String lookUp = Files.readString(key);
        List<String> tables = List.of("key_check", "files", "scans", "pictures");
        List<List<Map<String, Object>>> before;
        try (Handle released = Database.open(out.resolve(Tree.STATE_FILE))) {
            assertThat(released.select("PRAGMA user_version").mapTo(int.class).one())
                    .isOne();
            before = contents(released, tables);
        }

        CohortState.use(out, key, state -> Plan.of(archive, state, "newer settings", false));

        try (Handle upgraded = Database.open(out.resolve(Tree.STATE_FILE))) {
            assertThat(upgraded.select("PRAGMA user_version").mapTo(int.class).one())
                    .isEqualTo(2);
            assertThat(before).allSatisfy(table -> assertThat(table).isNotEmpty());
            assertThat(contents(upgraded, tables)).usingRecursiveComparison().isEqualTo(before);
        }
        assertThat(key).hasContent(lookUp);
    }

    private static List<List<Map<String, Object>>> contents(Handle database, List<String> tables) {
        return tables.stream()
                .map(table ->
                        database.select("SELECT * FROM " + table).mapToMap().list())
                .toList();
    }

    private static List<Map<String, String>> rows(Path table) throws IOException {
        try (CSVParser parser = CSVParser.parse(
                Files.readString(table), CSVFormat.RFC4180.builder().setHeader().get())) {
            return parser.stream().map(CSVRecord::toMap).toList();
        }
    }

    private static Path copy(String name, Path folder) throws IOException {
        try (InputStream fixture = ReleasedStateTest.class.getResourceAsStream("format-1/" + name)) {
            Files.copy(fixture, folder.resolve(name));
        }
        return folder.resolve(name);
    }
}
