package org.octgrader.cohort.state;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.jdbi.v3.core.Handle;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.DisabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class DatabaseTest {
    @TempDir
    Path folder;

    @Test
    void isNamedByItsPathAndNotByAUri() {
        Path file = folder.resolve("my results/state.db");
        assertThat(Database.url(file)).isEqualTo("jdbc:sqlite:" + file);
    }

    @DisabledOnOs(OS.WINDOWS)
    @ParameterizedTest
    @ValueSource(strings = {"50% #1", "a%20b", "why?a&b", "x?journal_mode=off"})
    void liesInItsFolderWhateverThatIsCalled(String name) throws IOException {
        Path file = Files.createDirectory(folder.resolve(name)).resolve("state.db");
        try (Handle database = Database.open(file)) {
            database.execute("CREATE TABLE any (thing)");
        }
        assertThat(file).isNotEmptyFile();
    }
}
