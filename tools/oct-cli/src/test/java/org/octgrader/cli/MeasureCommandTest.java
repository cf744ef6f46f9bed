package org.octgrader.cli;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import javax.imageio.ImageIO;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import org.octgrader.grading.Biomarker;
import org.octgrader.io.OctImages;
import org.octgrader.measurement.Layer;
import org.octgrader.synthetic.SyntheticRetina;

class MeasureCommandTest {
    private static final int LINES = 13;
    private static final String SPACING = 6.0 / 512 + "," + 1.92 / 496 + ",0.5";
    private static final SyntheticRetina EYE =
            SyntheticRetina.of(1, Biomarker.DRUSEN).withVessels();

    @TempDir
    static Path folder;

    private static Path scan;

    @BeforeAll
    static void draw() throws IOException {
        scan = folder.resolve("scan.tif");
        OctImages.writeTiff(EYE.volume(LINES), scan);
    }

    @Test
    void statedSpacingGivesFiguresUnderTheFixedNames() throws IOException {
        Path csv = folder.resolve("figures.csv");
        Run run = Run.oct(
                "measure",
                scan,
                folder.resolve("missing.vol"),
                "--spacing",
                SPACING,
                "--eye",
                "od",
                "--first-bscan",
                "inferior",
                "--centre",
                "scan",
                "--boundaries",
                "--json",
                "-",
                "--csv",
                csv);
        assertThat(run.status()).isEqualTo(2);
        assertThat(run.err()).contains("missing.vol");

        JsonNode json = new ObjectMapper().readTree(run.out());
        assertThat(json.at("/etdrs/centre").asText()).isEqualTo("scan");
        assertThat(json.at("/etdrs/thickness_um"))
                .hasSize(9)
                .allMatch(zone -> zone.asDouble() > 200 && zone.asDouble() < 340);
        assertThat(json.at("/drusen/volume_mm3").asDouble()).isBetween(0.04, 0.15);
        assertThat(json.at("/areas_mm2").fieldNames().next()).isEqualTo("GA");
        assertThat(json.at("/bscans/6/boundaries/BM/100").asDouble())
                .isCloseTo(EYE.boundaries(6, LINES).rowAt(Layer.BM, 100).orElseThrow(), within(1.5));

        List<String> rows = Files.readAllLines(csv);
        int column = List.of(rows.get(0).split(",", -1)).indexOf("drusen_volume_mm3");
        assertThat(Double.parseDouble(rows.get(1).split(",", -1)[column]))
                .isEqualTo(json.at("/drusen/volume_mm3").asDouble());
    }

    @Test
    void unknownSpacingGivesNoMillimetresAndSaysHowToStateIt() throws IOException {
        Run run = Run.oct("measure", scan, "--json", "-");
        JsonNode json = new ObjectMapper().readTree(run.out());
        assertThat(run.status()).isZero();
        assertThat(json.at("/etdrs/thickness_um")).hasSize(9).allMatch(JsonNode::isNull);
        assertThat(json.at("/drusen/volume_mm3").isNull()).isTrue();
        assertThat(run.err()).contains("--spacing");
        assertThat(Run.oct("info", scan, "--spacing", "0.01,0.004", "--json", "-")
                        .out())
                .contains("{\"ascan\":0.01,\"depth\":0.004,\"bscan\":null}");
    }

    @ParameterizedTest
    @ValueSource(
            strings = {"11.7,3.87,125", "6,1.92,6", "0,0117,0,0039", "0.01", "0.01,0,0.1", "0.01,NaN,0.1", "a,b,c"})
    void spacingInAnotherUnitIsRefused(String spacing) {
        Run run = Run.oct("measure", scan, "--spacing", spacing);
        assertThat(run.status()).isEqualTo(2);
        assertThat(run.err()).contains("millimetres between");
    }

    @Test
    @Tag("slow")
    void aScanHasNotChangedFromItself() throws IOException {
        Path maps = folder.resolve("maps");
        Run run = Run.oct("change", scan, scan, "--spacing", SPACING, "--days", "365", "--json", "-", "--maps", maps);
        assertThat(run.status()).as(run.err()).isZero();
        JsonNode json = new ObjectMapper().readTree(run.out());
        assertThat(json.at("/later/drusen/volume_mm3").asDouble()).isPositive();
        assertThat(json.at("/rates/drusen_volume_mm3_per_year").asDouble(1)).isCloseTo(0, within(1e-3));
        assertThat(ImageIO.read(maps.resolve("thickness.png").toFile()).getWidth())
                .isGreaterThan(500);
    }
}
