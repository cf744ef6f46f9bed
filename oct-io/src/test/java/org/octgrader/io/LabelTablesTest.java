package org.octgrader.io;

import static java.nio.charset.StandardCharsets.UTF_16;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.junit.jupiter.params.provider.Arguments.arguments;

import java.io.IOException;
import java.io.RandomAccessFile;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.stream.Stream;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.constraints.Chars;
import net.jqwik.api.constraints.DoubleRange;
import net.jqwik.api.constraints.Scale;
import net.jqwik.api.constraints.StringLength;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.MethodSource;
import org.junit.jupiter.params.provider.ValueSource;
import org.octgrader.errors.InputException;
import org.octgrader.errors.MalformedInputException;
import org.octgrader.errors.MissingInputException;
import org.octgrader.labels.ImageKey;
import org.octgrader.labels.LabelRow;
import org.octgrader.labels.LabelTable;
import org.octgrader.testing.SharedFiles;

class LabelTablesTest {
    @ParameterizedTest
    @ValueSource(
            strings = {
                "image,bscan,SRF,IRF\na.e2e,3,1,0.5\nb.e2e,,0,\n",
                "\uFEFF\"image\";\"bscan\";\"SRF\";\"IRF\"\r\na.e2e;3;1;0,5\r\nb.e2e;;0;\r\n",
                "sep=;\nThe \"May round, by image\n;;;\nImage; B-Scan ;srf;Irf;\n\na.e2e;3,0;yes;50 %;\n;;;\nb.e2e;NA;No;n/a",
                "IMAGE\tBSCAN\tsubretinal fluid\tIRF\ra.e2e\t3\tTRUE\tpossible\rb.e2e\t\tFALSE\tcan't grade\r",
                ",image,bscan,SRF,IRF\n0,a.e2e\u00a0,3.0,1.0,\"0,5\"\n,image,bscan,SRF,IRF\n1, \"b.e2e\",,0.0,\n"
            })
    void readsTheSameTableHoweverItWasSaved(String text) throws IOException {
        LabelTable table = read(text);

        assertThat(table.labels()).containsExactly("SRF", "IRF");
        assertThat(table.rows())
                .extracting(LabelRow::key)
                .containsExactly(
                        new ImageKey("a.e2e", OptionalInt.empty(), OptionalInt.of(3)),
                        new ImageKey("b.e2e", OptionalInt.empty(), OptionalInt.empty()));
        assertThat(table.rows())
                .extracting(LabelRow::values)
                .containsExactly(Map.of("SRF", 1.0, "IRF", 0.5), Map.of("SRF", 0.0));
    }

    @Test
    void paddingWithNulsMakesNoSecondPatient(@TempDir Path other) throws IOException {
        Path file = Files.writeString(other.resolve("padded.csv"), "image,patient,SRF\na,P1\0\0,1\n");
        assertThat(LabelTables.read(file).rows().get(0).patient()).contains("P1");
    }

    @Test
    void readsPredictions() throws IOException {
        LabelTable table = read("""
                image,series,bscan,gradable,SRF,RPD,present,warnings
                '=a.png,0,0,true,0.25,,,"two
                lines"
                b.png,0,1,FALSE,0,,,
                """);

        assertThat(table.noteColumns()).containsExactly("gradable", "present", "warnings");
        assertThat(table.rows().get(0).key().image()).isEqualTo("=a.png");
        assertThat(table.rows()).extracting(LabelRow::values).containsExactly(Map.of("SRF", 0.25), Map.of());
        assertThat(table.rows()).extracting(LabelRow::gradable).containsExactly(true, false);
        assertThat(table.rows()).extracting(LabelRow::line).containsExactly(2, 4);
    }

    @Test
    void namesAreTheSameFromEveryKeyboard() throws IOException {
        LabelRow row = read("image,Patient ID,grader,SRF\na,\uFF301,Jose\u0301,1")
                .rows()
                .get(0);

        assertThat(row.patient()).hasValue("P1");
        assertThat(row.grader()).hasValue("Jos\u00e9");
    }

    static Stream<Arguments> faults() {
        return Stream.of(
                arguments("", "is empty"),
                arguments("file,SRF\na,1", "no header row with a column named image"),
                arguments("image,fluid\na,1", "no label column"),
                arguments("image,SRF,srf\na,1,1", "row 1 has two columns for srf"),
                arguments("Title\nimage,SRF\n\na,2", "row 4 has \"2\" in column SRF"),
                arguments("image,SRF\na,ask Jane Doe about this eye", "row 2 has text in column SRF"),
                arguments("image,bscan,SRF\na,1.000,1", "row 2 has \"1.000\" in column bscan"),
                arguments("image,gradable,SRF\na,0.5,1", "row 2 has \"0.5\" in column gradable"),
                arguments("image,SRF,IRF\na,0,5,1", "row 2 has 4 cells where the header has 3"),
                arguments("image,SRF,IRF\na,0", "row 2 has 2 cells where the header has 3"),
                arguments("image,SRF\na,1\n,1", "row 3 names no image"),
                arguments("image,SRF\na,1\n\"b,1\nc,1", "row 3 has a quotation mark"));
    }

    @ParameterizedTest
    @MethodSource("faults")
    void namesTheRowAndTheCause(String text, String message) {
        assertThatThrownBy(() -> read(text))
                .isInstanceOf(MalformedInputException.class)
                .hasMessageContaining(message);
    }

    @Test
    void refusesMissingHugeAndOtherwiseEncodedFiles(@TempDir Path folder) throws IOException {
        Path file = folder.resolve("grades.csv");
        assertThatThrownBy(() -> LabelTables.read(file)).isInstanceOf(MissingInputException.class);
        Files.writeString(file, "image,SRF\na,1", UTF_16);
        assertThatThrownBy(() -> LabelTables.read(file)).hasMessageContaining("is not UTF-8");
        try (RandomAccessFile sparse = new RandomAccessFile(file.toFile(), "rw")) {
            sparse.setLength(257L << 20);
        }
        assertThatThrownBy(() -> LabelTables.read(file)).hasMessageContaining("larger than 256 MiB");
    }

    @Property(tries = 200, seed = "1")
    void whatIsWrittenReadsBackAndHoldsNoFormula(
            @ForAll @Chars({'=', '+', '-', '@', '\'', '"', ',', '\n', 'é'}) @StringLength(max = 5) String start,
            @ForAll @DoubleRange(max = 1) @Scale(12) double value)
            throws IOException {
        String text = (start + "q").strip();
        LabelRow row = new LabelRow(
                2,
                new ImageKey(text, OptionalInt.of(0), OptionalInt.of(7)),
                Optional.of(text),
                OptionalInt.of(1),
                Optional.of(text),
                Map.of("MNV", value),
                Map.of("remark", text));
        Path file = Files.createTempFile("labels", ".csv");
        try {
            LabelTable table = new LabelTable(file.toString(), List.of("MNV", "MA"), List.of(row));
            LabelTables.write(table, file);

            assertThat(LabelTables.read(file)).isEqualTo(table);
            assertThat(Files.readAllLines(file).get(1)).doesNotContainPattern("^\"?[=+@-]");
        } finally {
            Files.delete(file);
        }
    }

    @Property(tries = 300, seed = "2")
    void anyBodyIsReadOrRefusedAsInput(
            @ForAll @Chars({'0', '1', ',', ';', '.', '"', '\n', '\r', 'e', '%', ' '}) @StringLength(max = 12)
                    String body)
            throws IOException {
        try {
            assertThat(read("image,SRF\na," + body).rows())
                    .flatMap(row -> row.values().values())
                    .allMatch(value -> value >= 0 && value <= 1);
        } catch (InputException e) {
            assertThat(e.problem()).startsWith("row ");
        }
    }

    @Test
    void readsTheKermanyLabels() throws IOException {
        Path file = SharedFiles.require("data/kermany/labels.csv");
        List<String[]> cells = Files.readAllLines(file).stream()
                .skip(1)
                .map(line -> line.split(",", -1))
                .toList();

        LabelTable table = LabelTables.read(file);

        assertThat(table.noteColumns()).containsExactly("class", "biomarker_source");
        assertThat(table.rows().stream().map(row -> row.patient().orElse("")).toList())
                .isEqualTo(cells.stream().map(row -> row[1]).toList());
        assertThat(table.rows().stream()
                        .filter(row -> row.value("SRF").orElse(0) == 1)
                        .count())
                .isPositive()
                .isEqualTo(cells.stream().filter(row -> row[4].equals("1")).count());
    }

    private static LabelTable read(String text) throws IOException {
        Path file = Files.writeString(Files.createTempFile("labels", ".csv"), text);
        try {
            return LabelTables.read(file);
        } finally {
            Files.delete(file);
        }
    }
}
