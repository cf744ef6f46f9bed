package org.octgrader.io;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.LocalDate;
import java.util.HexFormat;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.function.IntUnaryOperator;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.octgrader.errors.MalformedInputException;
import org.octgrader.io.testing.DicomBuilder;
import org.octgrader.io.testing.Packer;
import org.octgrader.io.testing.TestScans;
import org.octgrader.scan.AcquisitionTime;
import org.octgrader.scan.DicomStudy;
import org.octgrader.scan.Distance;
import org.octgrader.scan.GreyImage;
import org.octgrader.scan.OctVolume;
import org.octgrader.scan.Patient;
import org.octgrader.scan.ScanPattern;
import org.octgrader.scan.ScanRegion;

/** What the attributes of DICOM files say of a scan, in the forms that devices and converters write. */
class DicomMeaningTest {
    private static final int PER_FRAME_GROUPS = 0x52009230;
    private static final int FRAME_LOCATION = 0x00220031;

    private final DicomBuilder file = DicomBuilder.of(Scans.VOLUME);

    @TempDir
    Path folder;

    private OctVolume read() {
        return Scans.read(file.toArray(DicomBuilder.EXPLICIT));
    }

    private static DicomBuilder location(double... rowsAndColumns) {
        return new DicomBuilder().binary(0x00220032, "FL", value -> value.f32(rowsAndColumns));
    }

    private static byte[] words(IntUnaryOperator stored) {
        Packer samples = new Packer();
        for (GreyImage image : Scans.IMAGES) {
            for (byte grey : image.toArray()) {
                samples.u16(stored.applyAsInt(grey & 0xFF));
            }
        }
        return samples.toArray();
    }

    @ParameterizedTest
    @CsvSource({
        "81016008, , , OPTIC_DISC",
        "T-AA630, , , OPTIC_DISC",
        "28726007, , , ANTERIOR_SEGMENT",
        "T-AA050, , , ANTERIOR_SEGMENT",
        "67046006, , Disc, MACULA",
        "99, Optic nerve head, , OPTIC_DISC",
        "5665001, Retina, Optic Disc Cube 200x200, OPTIC_DISC",
        "5665001, Retina, Macular Cube 512x128, ",
        "5665001, Retina, Wide (macula and disc), ",
        "5665001, Retina, Discovery, "
    })
    void readsTheRegionFromTheFileOrItsFrames(String code, String meaning, String protocol, ScanRegion region) {
        DicomBuilder item = DicomBuilder.code(code, Objects.toString(meaning, ""));
        file.text(0x00181030, "LO", Objects.toString(protocol, "")).sequence(0x00082218, item);
        assertThat(read().details().region()).isEqualTo(Optional.ofNullable(region));

        file.remove(0x00082218)
                .sequence(
                        0x52009229,
                        new DicomBuilder().sequence(0x00209071, new DicomBuilder().sequence(0x00082218, item)));
        assertThat(read().details().region()).isEqualTo(Optional.ofNullable(region));
    }

    @Test
    void linesWithCirclesAreOfTheDisc() {
        file.sequence(
                PER_FRAME_GROUPS,
                IntStream.range(0, 5)
                        .mapToObj(i -> new DicomBuilder()
                                .sequence(
                                        FRAME_LOCATION,
                                        i < 3
                                                ? location(10 + i, 0, 10 + i, 40)
                                                : location(20, 10, 10, 20, 20, 30, 30, 20, 21, 10)))
                        .toArray(DicomBuilder[]::new));

        assertThat(read().details().region()).contains(ScanRegion.OPTIC_DISC);
        assertThat(read().pattern()).isEmpty();
    }

    @ParameterizedTest
    @CsvSource({"128286, OPTIC_DISC", "128287, OPTIC_DISC", "128288, "})
    void aMixedPatternIsNoRaster(String code, ScanRegion region) {
        file.sequence(0x00221618, DicomBuilder.code(code, ""));

        assertThat(read().pattern()).isEmpty();
        assertThat(read().spacing().bScan()).isEqualTo(Distance.UNKNOWN);
        assertThat(read().details().region()).isEqualTo(Optional.ofNullable(region));
    }

    @Test
    void locationsAtTheTopLevelDoNotMakeALineOfARaster() {
        file.sequence(FRAME_LOCATION, location(10, 0, 10, 40));
        assertThat(read().pattern()).contains(ScanPattern.RASTER);

        file.sequence(
                FRAME_LOCATION,
                IntStream.range(0, 5).mapToObj(i -> location(i, 0, i, 40)).toArray(DicomBuilder[]::new));
        assertThat(read().pattern()).contains(ScanPattern.RASTER);
        assertThat(TestScans.images(read())).isEqualTo(Scans.reversed(Scans.IMAGES));
    }

    @Test
    void theDayOfConversionIsNeverTheDayOfTheScan() {
        file.remove(0x0008002A).text(0x00080023, "DA", "20261231").text(0x00080020, "DA", "20190203");
        assertThat(read().acquisitionTime().map(AcquisitionTime::date)).contains(LocalDate.of(2019, 2, 3));

        file.remove(0x00080020);
        assertThat(read().acquisitionTime().map(AcquisitionTime::date)).contains(LocalDate.of(2026, 12, 31));

        file.text(0x00080008, "CS", "DERIVED\\SECONDARY");
        assertThat(read().acquisitionTime()).isEmpty();
    }

    @ParameterizedTest
    @CsvSource({"1, -1024", "0.5, 300", "-2, 5000"})
    void theWindowIsInRescaledValues(double slope, int intercept) {
        // Grey level g has the rescaled value 1000 + 4 g.
        file.pixels(16, 16, words(grey -> (int) ((1000 + 4 * grey - intercept) / slope)))
                .text(0x00281050, "DS", "1510.5")
                .text(0x00281051, "DS", "1021")
                .text(0x00281052, "DS", String.valueOf(intercept))
                .text(0x00281053, "DS", String.valueOf(slope));

        assertThat(TestScans.images(read())).isEqualTo(Scans.IMAGES);
    }

    @Test
    void unswapsBigEndianBytesThatAreStoredAsWords() {
        OctVolume odd = TestScans.volume(3, 7, 5);
        Packer bytes = new Packer();
        TestScans.images(odd).forEach(image -> bytes.put(image.toArray()));
        byte[] pixels = bytes.u8(0).toArray();
        DicomBuilder words = DicomBuilder.of(odd).binary(0x7FE00010, "OW", value -> {
            for (int i = 0; i < pixels.length; i += 2) {
                value.u16((pixels[i] & 0xFF) | (pixels[i + 1] & 0xFF) << 8);
            }
        });

        assertThat(Scans.images(words.toArray(DicomBuilder.IMPLICIT + ".2"))).isEqualTo(TestScans.images(odd));
        assertThat(Scans.images(words.toArray(DicomBuilder.EXPLICIT))).isEqualTo(TestScans.images(odd));
    }

    @Test
    void readsWhatOctConverterWrites() {
        file.pixels(16, 16, words(grey -> grey * 100 / 255));
        assertThat(TestScans.difference(Scans.first(read()).image(), Scans.IMAGES.get(0)))
                .isLessThan(2);
        assertThat(read().doubts()).singleElement().asString().contains("0 to 100");

        file.pixels(16, 16, words(grey -> grey)).text(0x00080060, "CS", "OP");
        assertThatThrownBy(this::read).hasMessageContaining("fundus photograph");
    }

    @Test
    void joinsTheTwoSegmentsOfDeepRle() {
        file.pixels(16, 16, new byte[0])
                .fragments(Scans.IMAGES.stream()
                        .map(image -> DicomBuilder.rle(image.toArray(), new byte[52 * 44]))
                        .toList());

        assertThat(Scans.images(file.toArray(DicomBuilder.IMPLICIT + ".5"))).isEqualTo(Scans.IMAGES);
    }

    @Test
    void anRleRunPastTheEndOfItsFrameIsDamage() {
        byte[] frame = new Packer(64)
                .at(0)
                .i32(1, 64)
                .at(64)
                .text("\201a".repeat(17))
                .u8(127)
                .text("b".repeat(128))
                .toArray();

        assertThatThrownBy(() -> Scans.read(Scans.dicom(".5", image -> frame)))
                .isInstanceOf(MalformedInputException.class)
                .hasMessageContaining("RLE data");
    }

    @Test
    void readsASecondaryCaptureUnlessItsStudyHasTrueBScans() throws IOException {
        Files.write(folder.resolve("volume"), file.toArray(DicomBuilder.EXPLICIT));
        file.text(0x00080016, "UI", "1.2.840.10008.5.1.4.1.1.7.2").text(0x00080060, "CS", "OT");
        Files.write(folder.resolve("screenshot"), file.toArray(DicomBuilder.EXPLICIT));

        assertThat(TestScans.images(read())).isEqualTo(Scans.IMAGES);
        assertThat(read().warnings()).singleElement().asString().contains("secondary capture");
        assertThat(OctFiles.read(folder).warnings()).isEmpty();
        file.text(0x00080060, "CS", "CT");
        assertThatThrownBy(this::read).hasMessageContaining("modality CT");
    }

    // The bytes are those that pydicom writes for these names.
    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            ISO_IR 100 | 4dfc6c6c65725e5a6feb | Müller | Zoë
            ISO_IR 101 | a36fb65eae6f66696520 | Łoś | Žofie
            ISO_IR 144 | b8d2d0ddded25ebff1e2e020 | Иванов | Пётр
            ISO_IR 126 | d0e1f0f0dcf25ecddfeaeff2 | Παππάς | Νίκος
            ISO_IR 127 | cdd3e65ed9e4ea20 | حسن | علي
            ISO_IR 138 | ebe4ef5ee3ef | כהן | דן
            ISO_IR 148 | de6168696e5e49fefd6c | Şahin | Işıl
            ISO_IR 166 | e3a8b4d55ecac1aad2c2 | ใจดี | สมชาย
            ISO_IR 192 | e78e8b5ee5b08fe4b89c | 王 | 小东
            GB18030 | cdf55ed0a1b6ab20 | 王 | 小东
            ISO_IR 13 | d4cfc0de5ec0dbb3 | ﾔﾏﾀﾞ | ﾀﾛｳ
            \\ISO 2022 IR 87 | 3d1b24423b3345441b28425e1b244242404f3a1b28423d1b24422464245e24401b28425e1b2442243f246d24261b2842 | 山田 | 太郎
            \\ISO 2022 IR 87\\ISO 2022 IR 159 | 1b2428446c3f1b28425e1b2442245e1b2842 | 鷗 | ま
            \\ISO 2022 IR 149 | 1b242943c8ab5e1b242943b1e6b5bf20 | 홍 | 길동
            ISO 2022 IR 100\\ISO 2022 IR 144 | 1b2d4cb8d2d0ddded25e5a6feb20 | Иванов | Zoë
            """)
    void readsNamesInEachCharacterSet(String terms, String hex, String family, String given) {
        file.text(0x00080005, "CS", terms)
                .binary(0x00100010, "PN", value -> value.put(HexFormat.of().parseHex(hex)));

        Patient patient = read().details().patient().orElseThrow();

        assertThat(patient.familyName()).contains(family);
        assertThat(patient.givenName()).contains(given);
    }

    @Test
    void keepsTheStudyBehindThePatient() {
        file.text(0x0020000D, "UI", "2.25.777").text(0x00080050, "SH", "ACC777").text(0x00080018, "UI", "2.25.7778");

        Patient patient = read().details().patient().orElseThrow();
        DicomStudy study = patient.study().orElseThrow();

        assertThat(List.of(
                        study.studyUid(),
                        study.accessionNumber(),
                        study.instances().get(0).uid()))
                .containsExactly("2.25.777", "ACC777", "2.25.7778");
        assertThat(read() + " " + patient + study + study.instances()).doesNotContain("777");
    }
}
