package org.octgrader.annotate.storage;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import org.octgrader.errors.InputException;
import org.octgrader.scan.OctVolume;
import org.octgrader.scan.Patient;
import org.octgrader.scan.ScanDetails;
import org.octgrader.synthetic.SyntheticRetina;

class StorageTest {
    @TempDir
    Path folder;

    @Test
    void theDatabaseIsNamedByItsPlainPathUnlessTheDriverWouldCutThat() {
        Path file = folder.resolve("100% é #1").resolve("grades.sqlite");
        assertThat(Database.url(file)).isEqualTo("jdbc:sqlite:" + file);
    }

    @ParameterizedTest
    @ValueSource(strings = {"100% é #1", "what? a&b", "x?journal_mode=off&"})
    void theDatabaseLiesWhereItWasAskedFor(String name) throws IOException {
        Path file = Files.createDirectory(folder.resolve(name)).resolve("grades.sqlite");
        new Database(file).close();
        assertThat(file).isNotEmptyFile();
    }

    @Test
    void aLaterFormatAndADamagedFileAreRefusedAndLeftAlone() throws IOException {
        Path file = folder.resolve("grades.sqlite");
        try (Database database = new Database(file)) {
            assertThat(database.number("PRAGMA user_version")).isEqualTo(2);
            database.update("PRAGMA user_version = 3");
        }
        assertThatThrownBy(() -> new Database(file))
                .isInstanceOf(InputException.class)
                .hasMessageContaining("format 3");
        Files.writeString(file, "not a database");
        assertThatThrownBy(() -> new Database(file))
                .isInstanceOf(InputException.class)
                .hasMessageContaining("backup");
        assertThat(file).hasContent("not a database");
    }

    @Test
    void scansThatNameOnePatientShareAKey() {
        List<PatientKey> keys = Stream.of("ID7", "id7", "ID8")
                .map(id -> OctVolume.builder(
                                SyntheticRetina.of(1).volume(1, 16, 16).bScans())
                        .details(ScanDetails.builder()
                                .patient(Patient.withId(id))
                                .build())
                        .build())
                .map(volume -> PatientKey.namedIn(volume).orElseThrow())
                .toList();
        assertThat(keys.get(0)).isEqualTo(keys.get(1)).isNotEqualTo(keys.get(2));
    }
}
