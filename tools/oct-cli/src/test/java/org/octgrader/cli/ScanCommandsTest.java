package org.octgrader.cli;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import java.io.IOException;
import java.io.OutputStream;
import java.io.PrintWriter;
import java.io.StringWriter;
import java.nio.ByteBuffer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import org.octgrader.cli.scans.ExportCommand;
import org.octgrader.cli.scans.InfoCommand;
import org.octgrader.commands.Commands;
import org.octgrader.io.OctFiles;
import org.octgrader.io.OctImages;
import org.octgrader.scan.BScan;
import org.octgrader.scan.GreyImage;

/** The commands that only read scans: info and export. */
class ScanCommandsTest {
    private static final List<GreyImage> RASTER = List.of(picture(4, 10), picture(4, 20), picture(4, 30));
    private static final List<GreyImage> LINE = List.of(picture(3, 40));

    private final StringWriter out = new StringWriter();
    private final StringWriter err = new StringWriter();

    @TempDir
    Path folder;

    private static GreyImage picture(int width, int level) {
        byte[] pixels = new byte[2 * width];
        pixels[1] = (byte) level;
        return GreyImage.adopt(width, 2, pixels);
    }

    private static List<GreyImage> images(Path path) {
        return OctFiles.read(path).bScans().stream().map(BScan::image).toList();
    }

    /** Writes a HEYEX export of a raster and a line. */
    private Path scan() throws IOException {
        return Files.writeString(folder.resolve("scan.xml"), """
                <HEDX><BODY><Patient><PatientID>id-4711</PatientID><LastName>Surname</LastName><Study>
                <StudyDate><Date><Year>2021</Year><Month>3</Month><Day>14</Day></Date></StudyDate>
                <Series><Laterality>L</Laterality>%s%s</Series><Series><Laterality>L</Laterality>%s</Series>
                </Study></Patient></BODY></HEDX>
                """.formatted(
                        elements("OCT", RASTER), elements("LOCALIZER", LINE), elements("OCT", LINE)));
    }

    private String elements(String type, List<GreyImage> images) throws IOException {
        StringBuilder xml = new StringBuilder();
        for (GreyImage image : images) {
            int level = image.get(1, 0);
            try (OutputStream stream = Files.newOutputStream(folder.resolve(level + ".png"))) {
                OctImages.writePng(image, stream);
            }
            xml.append("""
                    <Image><ImageType><Type>%s</Type></ImageType><ImageData><ExamURL>%s.png</ExamURL></ImageData>
                    <OphthalmicAcquisitionContext><Width>%s</Width><Height>2</Height>
                    <Start><Coord><X>1</X><Y>%4$s</Y></Coord></Start><End><Coord><X>7</X><Y>%4$s</Y></Coord></End>
                    </OphthalmicAcquisitionContext></Image>
                    """.formatted(type, level, image.width(), 6 - 0.012 * level));
        }
        return xml.toString();
    }

    private int run(Object command, Object... arguments) {
        return Commands.of(command)
                .setOut(new PrintWriter(out))
                .setErr(new PrintWriter(err))
                .execute(Arrays.stream(arguments).map(Object::toString).toArray(String[]::new));
    }

    @Test
    void infoWritesAJsonLineForEachSeries() throws IOException {
        assertThat(run(new InfoCommand(), scan(), "--json", "-")).isZero();

        List<JsonNode> lines = new ObjectMapper()
                .readerFor(JsonNode.class)
                .<JsonNode>readValues(out.toString())
                .readAll();
        assertThat(lines)
                .map(line -> line.get("bscans") + " " + line.get("width") + " " + line.get("height") + " "
                        + line.get("laterality").asText() + " "
                        + line.get("pattern").asText())
                .containsExactly("3 4 2 OS RASTER", "1 3 2 OS LINE");
        assertThat(lines.get(0).at("/spacing_mm/bscan").asDouble()).isCloseTo(0.12, within(1e-6));
        assertThat(lines.get(1).at("/spacing_mm/bscan").isNull()).isTrue();
    }

    @Test
    void infoShowsThePatientAndTheTimeOnlyOnRequest() throws IOException {
        run(new InfoCommand(), scan());
        run(new InfoCommand(), scan(), "--json", "-");
        assertThat(out.toString()).contains("series 1: 1 B-scan").doesNotContain("id-4711", "Surname", "2021-");

        run(new InfoCommand(), scan(), "--patient");
        assertThat(out.toString()).contains("patient id: id-4711", "time: 2021-03-14T");
    }

    @Test
    void badInputIsOneLineAndStatusTwo() throws IOException {
        assertThat(run(new InfoCommand(), Files.writeString(folder.resolve("notes.vol"), "text")))
                .isEqualTo(2);

        assertThat(err.toString()).hasLineCount(1).contains("notes.vol", "known format");
    }

    @ParameterizedTest
    @ValueSource(strings = {"png", "tiff"})
    void anExportReadsBackAsTheSamePictures(String format) throws IOException {
        Path target = folder.resolve("out");

        assertThat(run(new ExportCommand(), scan(), "--out", target, "--format", format, "--photographs"))
                .isZero();

        assertThat(images(target.resolve("series-0"))).isEqualTo(RASTER);
        assertThat(images(target.resolve("series-1"))).isEqualTo(LINE);
        assertThat(images(target.resolve("photographs/0.png"))).isEqualTo(LINE);
    }

    @Test
    void exportsTheRawValuesOfOneSeries() throws IOException {
        Path target = folder.resolve("out");

        assertThat(run(new ExportCommand(), scan(), "--out", target, "--format", "raw", "--series", 1))
                .isZero();

        assertThat(Files.readAllBytes(target.resolve("raw.tif")))
                .endsWith(ByteBuffer.allocate(6 * Float.BYTES)
                        .putFloat(Float.BYTES, 40)
                        .array());
    }

    @Test
    void exportNeverWritesAmongOtherFiles() throws IOException {
        assertThat(run(new ExportCommand(), scan(), "--out", folder)).isEqualTo(2);

        assertThat(List.of(folder.toFile().list())).noneMatch(name -> name.startsWith("series"));
    }
}
