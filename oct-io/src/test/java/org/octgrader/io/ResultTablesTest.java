package org.octgrader.io;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.octgrader.labels.LabelTable;
import org.octgrader.result.GradedScan;
import org.octgrader.testing.Gradings;

class ResultTablesTest {
    @Test
    void holdsWhatTheCsvReadsBackAs(@TempDir Path folder) throws IOException {
        GradedScan scan = new GradedScan("visits/a.e2e", Gradings.withFluid());
        StringBuilder csv = new StringBuilder();
        Results.writeCsvHeader(csv);
        Results.writeCsvRows(scan, csv);
        LabelTable stored = LabelTables.read(Files.writeString(folder.resolve("rows.csv"), csv));

        LabelTable table = ResultTables.of(List.of(scan));

        assertThat(table.labels()).isEqualTo(stored.labels());
        assertThat(stored.noteColumns()).containsAll(table.noteColumns());
        assertThat(table.rows()).hasSize(5).zipSatisfy(stored.rows(), (row, expected) -> {
            assertThat(row.key()).isEqualTo(expected.key());
            assertThat(row.values()).isEqualTo(expected.values());
            for (String note : List.of("gradable", "present", "kermany_class")) {
                assertThat(row.notes().get(note)).isEqualTo(expected.notes().get(note));
            }
        });
    }
}
