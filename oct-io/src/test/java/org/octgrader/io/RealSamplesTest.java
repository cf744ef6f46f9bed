package org.octgrader.io;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.security.MessageDigest;
import java.util.Arrays;
import java.util.HexFormat;
import java.util.List;
import java.util.Optional;
import java.util.OptionalDouble;
import java.util.stream.DoubleStream;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import org.octgrader.io.testing.Packer;
import org.octgrader.scan.BScan;
import org.octgrader.scan.Boundary;
import org.octgrader.scan.Distance;
import org.octgrader.scan.GreyImage;
import org.octgrader.scan.IntensityScale;
import org.octgrader.scan.Laterality;
import org.octgrader.scan.OctVolume;
import org.octgrader.scan.Photograph;
import org.octgrader.scan.RawImage;
import org.octgrader.scan.ScanPath;
import org.octgrader.scan.ScanPattern;
import org.octgrader.scan.ScanRegion;
import org.octgrader.scan.Spacing;
import org.octgrader.testing.SharedFiles;

/** Files that devices wrote, against the values that other readers found in them. */
class RealSamplesTest {
    private static Path sample(String name) {
        return SharedFiles.require("formats/samples/" + name);
    }

    private static JsonNode expected(String name) throws IOException {
        return new ObjectMapper().readTree(sample("expected.json").toFile()).get(name);
    }

    private static String sha256(byte[] bytes) throws Exception {
        return HexFormat.of().formatHex(MessageDigest.getInstance("SHA-256").digest(bytes));
    }

    private static DoubleStream values(float[] values) {
        return IntStream.range(0, values.length).mapToDouble(i -> values[i]);
    }

    private static DoubleStream rawValues(OctVolume volume) {
        return volume.bScans().stream()
                .flatMapToDouble(bScan -> values(bScan.raw().orElseThrow().toArray()));
    }

    private static void assertPoint(ScanPath.Point point, JsonNode millimetres, double scale) {
        assertThat(point.x() * scale).isCloseTo(millimetres.get(0).asDouble(), within(1e-9));
        assertThat(point.y() * scale).isCloseTo(millimetres.get(1).asDouble(), within(1e-9));
    }

    @ParameterizedTest
    @ValueSource(strings = {"line.vol", "circle.vol", "circle-2.vol"})
    void spectralisRawExports(String name) throws Exception {
        JsonNode expected = expected(name);

        OctVolume volume = OctFiles.open(sample(name)).readWithRawValues(0);

        assertThat(List.of(volume.bScans().size(), volume.height(), volume.width()))
                .containsExactly(
                        expected.get("bscans").asInt(),
                        expected.get("rows").asInt(),
                        expected.get("cols").asInt());
        assertThat(volume.spacing())
                .isEqualTo(new Spacing(
                        Distance.ofMillimetres(expected.get("scale_x_mm").asDouble()),
                        Distance.ofMillimetres(expected.get("scale_z_mm").asDouble()),
                        Distance.UNKNOWN));
        assertThat(volume.laterality())
                .contains(Laterality.valueOf(expected.get("laterality").asText()));
        assertThat(volume.pattern())
                .contains(expected.get("pattern").asInt() == 1 ? ScanPattern.LINE : ScanPattern.CIRCLE);
        assertThat(volume.acquisitionTime().orElseThrow().toIsoString())
                .isEqualTo(expected.get("exam_time_utc").asText() + "Z");
        assertThat(volume.details().focusDioptres().orElseThrow())
                .isCloseTo(expected.get("focus_dpt").asDouble(), within(1e-9));
        assertThat(volume.localizer().orElseThrow().width())
                .isEqualTo(expected.get("slo").get(0).asInt());
        assertThat(sha256(volume.localizer().orElseThrow().toArray()))
                .isEqualTo(expected.get("slo_sha256").asText());
        assertThat(volume.details().patient()).isEmpty();
        assertThat(volume.warnings()).isEmpty();

        BScan bScan = Scans.first(volume);
        ScanPath path = bScan.path().orElseThrow();
        double scale = expected.get("slo_scale_mm").asDouble();
        assertPoint(path.start(), expected.get("start_mm"), scale);
        assertPoint(
                path instanceof ScanPath.Line line ? line.end() : ((ScanPath.Circle) path).centre(),
                expected.get("end_or_centre_mm"),
                scale);
        assertThat(bScan.vendorQuality()).hasValue(expected.get("quality").asDouble());
        assertThat(sha256(new Packer().f32(rawValues(volume).toArray()).toArray()))
                .isEqualTo(expected.get("bscan_f32le_sha256").asText());
        assertThat(rawValues(volume).sum()).isCloseTo(expected.get("bscan_sum").asDouble(), within(1e-6));
        assertThat((double) bScan.raw().orElseThrow().get(384, 200))
                .isEqualTo(expected.get("pixel_r200_c384").asDouble());
        assertThat(bScan.image()).isEqualTo(bScan.raw().orElseThrow().display(IntensityScale.SPECTRALIS));
        for (int slot = 0; slot < 3; slot++) {
            Optional<Boundary> line =
                    bScan.boundary(List.of("ILM", "BM", "RNFL").get(slot));
            assertThat(line.map(found -> values(found.toArray())
                                    .filter(Double::isFinite)
                                    .count())
                            .orElse(0L))
                    .isEqualTo(expected.get("layer_valid_counts").get(slot).asLong());
            assertThat(line.map(found -> found.rowAt(384).orElseThrow()).orElse(0.0))
                    .isEqualTo(expected.get("layer_at_c384").get(slot).asDouble());
        }
    }

    @Test
    void e2eWithoutItsDirectory() {
        OctVolume volume = OctFiles.open(sample("cut-down.E2E")).readWithRawValues(0);

        RawImage raw = Scans.first(volume).raw().orElseThrow();
        assertThat(volume.laterality()).contains(Laterality.OS);
        assertThat(List.of(volume.bScans().size(), volume.height(), volume.width()))
                .containsExactly(1, 496, 512);
        assertThat(rawValues(volume).sum()).isCloseTo(434.671975, within(1e-6));
        assertThat(raw.get(0, 0)).isCloseTo(3.659725e-5f, within(1e-11f));
        assertThat((double) raw.get(256, 200)).isEqualTo(0.0021381378173828125);
        assertThat(volume.spacing()).isEqualTo(Spacing.UNKNOWN);
        assertThat(volume.lostBScans()).isZero();
        assertThat(volume.warnings())
                .satisfiesExactly(
                        warning -> assertThat(warning).contains("directory"),
                        warning -> assertThat(warning).contains("gain was estimated"));
        long saturating = IntStream.range(0, 496 * 512)
                .filter(i -> Scans.first(volume).image().get(i % 512, i / 512) >= 248)
                .count();
        assertThat(saturating).as("as bright as a real export").isBetween(200L, 400L);
    }

    @ParameterizedTest
    @ValueSource(strings = {"cut-down.fda", "cut-down.fds"})
    void topcon(String name) throws Exception {
        JsonNode expected = expected(name);
        OctFile file = OctFiles.open(sample(name));

        OctVolume volume = file.readWithRawValues(0);

        boolean fda = name.endsWith("fda");
        assertThat(sha256(Files.readAllBytes(sample(name))))
                .isEqualTo(expected.get("file_sha256").asText());
        assertThat("[" + volume.bScans().size() + "," + volume.height() + "," + volume.width() + "]")
                .isEqualTo(expected.get("shape_bscans_rows_cols").toString());
        assertThat(volume.laterality()).contains(Laterality.OS);
        assertThat(volume.acquisitionTime().orElseThrow().toIsoString())
                .isEqualTo(expected.get("time").asText().replace(' ', 'T'));
        assertThat(volume.details().device()).contains("3DOCT-1000MK2");
        assertThat(volume.details().region()).contains(ScanRegion.MACULA);
        assertThat(Scans.first(volume).vendorQuality().orElseThrow()).isCloseTo(81.2, within(0.05));
        JsonNode spacing = expected.get("spacing_x_between_z_mm_as_OCT_Converter");
        assertThat(volume.spacing().aScan().millimetres())
                .hasValue(spacing.get(0).asDouble());
        assertThat(volume.spacing().bScan().millimetres())
                .isEqualTo(
                        fda
                                ? OptionalDouble.empty()
                                : OptionalDouble.of(spacing.get(1).asDouble()));
        assertThat(volume.spacing().depth().millimetres())
                .hasValue(spacing.get(2).asDouble());
        List<Photograph> photographs = file.photographs();
        assertThat(photographs.get(photographs.size() - 1).grey())
                .extracting(GreyImage::height, GreyImage::width)
                .containsExactly(3, 2);

        Packer stored = new Packer();
        for (BScan bScan : Scans.reversed(volume.bScans())) {
            values(bScan.raw().orElseThrow().toArray())
                    .mapToInt(value -> (int) value)
                    .forEach(fda ? stored::u8 : stored::u16);
        }
        assertThat(rawValues(volume).sum()).isEqualTo(expected.get("sum").asDouble());
        assertThat(sha256(stored.toArray())).isEqualTo(expected.get("sha256").asText());
    }

    // The sample has boundaries for 128 B-scans and one B-scan, so they attach only to a volume of the full count.
    @Test
    void topconBoundaries() throws IOException {
        byte[] real = Files.readAllBytes(sample("cut-down.fda"));
        String text = new String(real, StandardCharsets.ISO_8859_1);
        byte[] blank = Scans.jpeg2000(GreyImage.adopt(512, 650, new byte[512 * 650]));
        Packer scans = new Packer().u8(2).i32(0, 0, 512, 650, 128, 0);
        IntStream.range(0, 128).forEach(i -> scans.i32(blank.length).put(blank));
        byte[] whole = new Packer()
                .put(Arrays.copyOf(real, text.indexOf("@IMG_JPEG") + 9))
                .i32(scans.length())
                .put(scans.toArray())
                .put(Arrays.copyOfRange(real, text.indexOf("@PARAM_SCAN_04") - 1, real.length))
                .toArray();

        assertThat(Scans.read(real).warnings()).singleElement().asString().contains("boundaries");
        assertThat(Scans.first(Scans.read(whole)).boundaries())
                .hasSize(4)
                .allSatisfy(line -> assertThat(line.rowAt(256))
                        .hasValue(expected("cut-down.fda")
                                .get("contour_rows_from_top_at_col256_stored_row0")
                                .get(line.vendorId())
                                .asDouble()));
    }

    @ParameterizedTest
    @ValueSource(strings = {"heyex-xml", "heyex-xml/test_dummy.xml"})
    void heyexXml(String name) {
        OctVolume volume = OctFiles.open(sample(name)).readWithRawValues(0);

        assertThat(List.of(volume.bScans().size(), volume.height(), volume.width()))
                .containsExactly(10, 40, 50);
        assertThat(volume.laterality()).contains(Laterality.OD);
        assertThat(volume.spacing().aScan().millimetres()).hasValue(0.011819);
        assertThat(volume.spacing().depth().millimetres()).hasValue(0.003872);
        assertThat(Scans.millimetres(volume.spacing().bScan())).isCloseTo(0.0314444, within(1e-7));
        assertThat(Scans.first(volume).boundaries()).hasSize(11);
        assertThat(Scans.first(volume).boundary("ILM").orElseThrow().rowAt(0)).isEmpty();
        assertThat(rawValues(volume).sum()).isEqualTo(2548750);
        assertThat(volume.localizer()).isPresent();
        assertThat(volume.acquisitionTime().orElseThrow().toIsoString()).isEqualTo("2000-01-01T11:15:40.693+02:00");
        assertThat(volume.warnings()).isEmpty();
    }
}
