package org.octgrader.cli;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import java.io.IOException;
import java.io.PrintWriter;
import java.io.StringWriter;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import javax.imageio.ImageIO;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import org.octgrader.io.OctFiles;
import org.octgrader.io.testing.E2eFile;
import org.octgrader.io.testing.TestScans;
import org.octgrader.scan.OctVolume;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

/** The commands that only read scans: info and export. */
class ScanCommandsTest {
    private static final OctVolume RASTER = TestScans.volume(3, 40, 32);
    private static final OctVolume LINE = TestScans.volume(1, 24, 32);

    private final StringWriter out = new StringWriter();
    private final StringWriter err = new StringWriter();

    @TempDir
    Path folder;

    private Path scan() throws IOException {
        return Files.write(folder.resolve("scan.e2e"), E2eFile.write(RASTER, LINE));
    }

    private int run(Object command, Object... arguments) {
        return Commands.of(command).setOut(new PrintWriter(out)).setErr(new PrintWriter(err))
                .execute(Arrays.stream(arguments).map(Object::toString).toArray(String[]::new));
    }

    @Test
    void infoWritesAJsonLineForEachSeries() throws IOException {
        assertThat(run(new InfoCommand(), scan(), "--json", "-")).isZero();

        List<JsonNode> lines = new ObjectMapper().readerFor(JsonNode.class).<JsonNode>readValues(out.toString()).readAll();
        assertThat(lines).map(line -> line.get("bscans") + " " + line.get("width") + " " + line.get("height") + " " + line.get("laterality").asText() + " " + line.get("pattern").asText())
                .containsExactly("3 40 32 OS RASTER", "1 24 32 OS LINE");
        assertThat(lines.get(0).at("/spacing_mm/bscan").asDouble()).isCloseTo(0.12, within(1e-6));
        assertThat(lines.get(1).at("/spacing_mm/bscan").isNull()).isTrue();
    }

    @Test
    void infoShowsThePatientAndTheTimeOnlyOnRequest() throws IOException {
        run(new InfoCommand(), scan());
        run(new InfoCommand(), scan(), "--json", "-");
        assertThat(out.toString()).contains("series 1: 1 B-scan").doesNotContain("id-4711", "Surname", "1938-", "2021-");

        run(new InfoCommand(), scan(), "--patient");
        assertThat(out.toString()).contains("patient id: id-4711", "time: 2021-03-14T09:26:53Z");
    }

    @Test
    void badInputIsOneLineAndStatusTwo() throws IOException {
        assertThat(run(new InfoCommand(), Files.writeString(folder.resolve("notes.vol"), "text"))).isEqualTo(2);

        assertThat(err.toString()).hasLineCount(1).contains("notes.vol", "known format");
    }

    @ParameterizedTest
    @ValueSource(strings = {"png", "tiff"})
    void anExportReadsBackAsTheSamePictures(String format) throws IOException {
        Path target = folder.resolve("out");

        assertThat(run(new ExportCommand(), scan(), "--out", target, "--format", format, "--photographs")).isZero();

        assertThat(TestScans.images(OctFiles.read(target.resolve("series-0")))).isEqualTo(TestScans.images(RASTER));
        assertThat(TestScans.images(OctFiles.read(target.resolve("series-1")))).isEqualTo(TestScans.images(LINE));
        assertThat(TestScans.images(OctFiles.read(target.resolve("photographs/0.png")))).containsExactly(RASTER.localizer().orElseThrow());
    }

    @Test
    void exportsTheRawValuesOfOneSeries() throws IOException {
        Path target = folder.resolve("out");

        assertThat(run(new ExportCommand(), scan(), "--out", target, "--format", "raw", "--series", 1)).isZero();

        assertThat(ImageIO.read(target.resolve("raw.tif").toFile()).getRaster().getSampleFloat(5, 9, 0))
                .isEqualTo(OctFiles.open(scan()).readWithRawValues(1).bScans().get(0).raw().orElseThrow().get(5, 9));
    }

    @Test
    void exportNeverWritesAmongOtherFiles() throws IOException {
        assertThat(run(new ExportCommand(), scan(), "--out", folder)).isEqualTo(2);

        assertThat(folder.toFile().list()).containsExactly("scan.e2e");
    }
}
