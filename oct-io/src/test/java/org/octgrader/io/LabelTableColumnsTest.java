package org.octgrader.io;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.octgrader.errors.InputException;
import org.octgrader.grading.Label;
import org.octgrader.labels.LabelTable;

class LabelTableColumnsTest {
    @TempDir
    Path folder;

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '"', textBlock = """
            ab12 | AB12        | rows 2 and 3
            0042 | 42          | rows 2 and 3
            p1   | 1.23457E+11 | row 3 has a patient id that a spreadsheet has rounded
            p1   | "#REF!"     | row 3 has a spreadsheet's error
            p1   | "#N/A"      | row 3 has a spreadsheet's error
            """)
    void anAmbiguousPatientStopsTheReadingAndIsNotQuoted(String first, String second, String cause) throws IOException {
        Path table = write("image,patient,SRF\na," + first + ",1\nb," + second + ",0\n");

        assertThatThrownBy(() -> LabelTables.read(table))
                .isInstanceOf(InputException.class)
                .hasMessageContaining(cause)
                .message()
                .satisfies(
                        text -> assertThat(text.replace(table.toString(), "")).doesNotContain(second));
    }

    @Test
    void aPlaceholderIsNoPatient() throws IOException {
        LabelTable table = LabelTables.read(write("image,patient,SRF\na,unknown,1\nb,NA,0\nc,0,0\n"));

        assertThat(table.rows()).extracting(row -> row.patient().orElse("")).containsExactly("", "", "0");
    }

    @Test
    void aColumnBecomesALabelOnlyWhenItIsNamed() throws IOException {
        Path file = write("image,SRF,Macular hole,age\na,0,yes,1\n");
        List<Label> hole = List.of(Label.of("macular_hole"));

        assertThat(LabelTables.read(file).labels()).containsExactly("SRF");
        assertThat(LabelTables.read(file, hole).rows().get(0).values())
                .isEqualTo(Map.of("SRF", 0.0, "MACULAR_HOLE", 1.0));
        assertThatThrownBy(() -> LabelTables.read(file).requiring(hole))
                .hasMessageContaining("no column for the label");
    }

    @Test
    void theColumnsOfAVolumeAreFoundHoweverTheyAreSpelt() throws IOException {
        LabelTable table = LabelTables.read(write("image,MNV,MNV Margin,Late B-scans\na,0.9,0.7,3 4\n"));

        assertThat(table.rows().get(0).notes()).isEqualTo(Map.of("mnv_margin", "0.7", "late_bscans", "3 4"));
    }

    private Path write(String text) throws IOException {
        return Files.writeString(folder.resolve("labels.csv"), text);
    }
}
