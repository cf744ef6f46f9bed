package org.octgrader.io;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.within;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.Base64;
import java.util.List;
import java.util.function.Function;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvFileSource;
import org.junit.jupiter.params.provider.CsvSource;
import org.octgrader.errors.MalformedInputException;
import org.octgrader.errors.UnsupportedInputException;
import org.octgrader.io.testing.DicomBuilder;
import org.octgrader.io.testing.Packer;
import org.octgrader.io.testing.TestScans;
import org.octgrader.scan.BScan;
import org.octgrader.scan.Distance;
import org.octgrader.scan.GreyImage;
import org.octgrader.scan.OctVolume;
import org.octgrader.scan.Spacing;
import org.octgrader.scan.Vendor;

class DicomTest {
    private static final int SHARED_GROUPS = 0x52009229;
    private static final int PER_FRAME_GROUPS = 0x52009230;

    private final DicomBuilder file = DicomBuilder.of(Scans.VOLUME);

    @TempDir
    Path folder;

    private OctVolume read() {
        return Scans.read(file.toArray(DicomBuilder.EXPLICIT));
    }

    private static DicomBuilder single(GreyImage image) {
        return DicomBuilder.of(OctVolume.of(List.of(BScan.of(image))));
    }

    private static byte[] words(int offset, int factor) {
        Packer samples = new Packer();
        Scans.IMAGES.forEach(image -> samples.put(TestScans.words(image, offset, factor)));
        return samples.toArray();
    }

    @ParameterizedTest
    @CsvFileSource(resources = "compressed-ramps.csv")
    void decodesLosslessJpegAndDeepJpeg2000(String syntax, int bits, String base64) {
        byte[] ramp = new byte[64];
        IntStream.range(0, 64).forEach(i -> ramp[i] = (byte) (4 * i));
        GreyImage expected = GreyImage.adopt(8, 8, ramp);
        byte[] frame = Base64.getDecoder().decode(base64);
        Function<byte[], byte[]> dicom = bytes -> single(expected)
                .pixels(bits == 8 ? 8 : 16, bits, ramp)
                .fragments(List.of(bytes))
                .toArray(DicomBuilder.IMPLICIT + syntax);

        assertThat(TestScans.difference(Scans.images(dicom.apply(frame)).get(0), expected))
                .isLessThan(0.6);
        for (int seed = 0; seed < 60; seed++) {
            byte[] damaged = dicom.apply(DamageTest.corrupt(frame, seed));
            DamageTest.outcome(() -> Scans.open(damaged));
        }
    }

    @Test
    void joinsFramesThatAreSplitOverFragments() {
        List<byte[]> fragments = Scans.IMAGES.stream()
                .map(Scans::jpeg2000)
                .flatMap(frame -> Stream.of(Arrays.copyOf(frame, 200), Arrays.copyOfRange(frame, 200, frame.length)))
                .toList();

        assertThat(Scans.images(file.fragments(fragments).toArray(DicomBuilder.IMPLICIT + ".4.90")))
                .isEqualTo(Scans.IMAGES);
    }

    @ParameterizedTest
    @CsvSource({".4.80, JPEG-LS", ".4.201, High-Throughput", ".4.102, MPEG"})
    void refusesOtherTransferSyntaxesByName(String suffix, String name) {
        assertThatThrownBy(() -> Scans.read(Scans.dicom(suffix, GreyImage::toArray)))
                .isInstanceOf(UnsupportedInputException.class)
                .hasMessageContainingAll(name, DicomBuilder.IMPLICIT + suffix);
    }

    @Test
    void refusesScrambledZeissFramesAndReadsStandardOnes() {
        file.text(0x00080070, "LO", "Carl Zeiss Meditec");

        assertThat(read().vendor()).contains(Vendor.ZEISS);
        assertThatThrownBy(() -> Scans.read(file.fragments(
                                Scans.IMAGES.stream().map(GreyImage::toArray).toList())
                        .toArray(DicomBuilder.IMPLICIT + ".4.90")))
                .isInstanceOf(UnsupportedInputException.class)
                .hasMessageContainingAll("scrambled", ".img");
    }

    @Test
    void refusesOtherModalitiesByName() {
        file.text(0x00080016, "UI", "1.2.840.10008.5.1.4.1.1.2").text(0x00080060, "CS", "CT");

        assertThatThrownBy(this::read).hasMessageContaining("modality CT");
    }

    @Test
    void neverInventsSpacingAndDropsOneThatNoEyeCouldHave() {
        file.remove(SHARED_GROUPS).remove(PER_FRAME_GROUPS);
        assertThat(read().spacing()).isEqualTo(Spacing.UNKNOWN);

        file.text(0x00280030, "DS", "0.004\\11.5").text(0x00180050, "DS", "0.05");
        assertThat(read().spacing())
                .isEqualTo(new Spacing(
                        Distance.UNKNOWN,
                        Distance.ofMillimetres(0.004),
                        Distance.ofMillimetres(0.05, Distance.Origin.ASSUMED)));
        assertThat(read().warnings()).anyMatch(warning -> warning.contains("impossible for an eye"));
    }

    @Test
    void masksWindowsAndInvertsDeepSamples() {
        file.pixels(16, 12, words(0xF000, 16));
        assertThat(TestScans.difference(Scans.first(read()).image(), Scans.IMAGES.get(0)))
                .isLessThan(0.5);

        file.pixels(16, 16, words(1000, 4)).text(0x00281050, "DS", "1510.5").text(0x00281051, "DS", "1021");
        assertThat(TestScans.images(read())).isEqualTo(Scans.IMAGES);

        file.text(0x00280004, "CS", "MONOCHROME1");
        assertThat(Scans.first(read()).image().get(3, 15))
                .isEqualTo(255 - Scans.IMAGES.get(0).get(3, 15));
    }

    @Test
    void readsADataSetWithNoPreambleOrTransferSyntax() {
        assertThat(Scans.images(file.encode(DicomBuilder.IMPLICIT))).isEqualTo(Scans.IMAGES);
    }

    @Test
    void ordersFramesByTheirPlaceInTheStack() {
        file.sequence(
                PER_FRAME_GROUPS,
                IntStream.of(4, 3, 2, 1, 0)
                        .mapToObj(place -> DicomBuilder.frame(place, 0.1))
                        .toArray(DicomBuilder[]::new));

        assertThat(TestScans.images(read())).isEqualTo(Scans.reversed(Scans.IMAGES));
    }

    @Test
    void findsTheLocalizerBesideTheFileAndTakesOrderAndSpacingFromIt() throws IOException {
        file.sequence(
                PER_FRAME_GROUPS,
                IntStream.range(0, 5)
                        .mapToObj(i -> new DicomBuilder()
                                .sequence(
                                        0x00220031,
                                        new DicomBuilder()
                                                .text(0x00081155, "UI", "2.25.9")
                                                .binary(
                                                        0x00220032,
                                                        "FL",
                                                        value -> value.f32(10 + 2 * i, 5, 10 + 2 * i, 45))))
                        .toArray(DicomBuilder[]::new));
        Files.write(
                folder.resolve("localizer"),
                single(Scans.IMAGES.get(0))
                        .text(0x00080016, "UI", "1.2.840.10008.5.1.4.1.1.77.1.5.1")
                        .text(0x00080018, "UI", "2.25.9")
                        .remove(SHARED_GROUPS)
                        .text(0x00280030, "DS", "0.03\\0.03")
                        .toArray(DicomBuilder.EXPLICIT));

        for (Path path : List.of(Files.write(folder.resolve("volume"), file.toArray(DicomBuilder.EXPLICIT)), folder)) {
            OctVolume volume = OctFiles.read(path);
            assertThat(volume.localizer()).contains(Scans.IMAGES.get(0));
            assertThat(TestScans.images(volume)).isEqualTo(Scans.reversed(Scans.IMAGES));
            assertThat(Scans.millimetres(volume.spacing().bScan())).isCloseTo(0.06, within(1e-9));
        }
    }

    @Test
    void groupsFilesOfOneFrameBySeriesAndCountsALostOne() throws IOException {
        for (int i = 0; i < 5; i++) {
            for (String series : List.of("2.25.1", "2.25.2")) {
                byte[] bytes = single(Scans.IMAGES.get(i))
                        .text(0x0020000E, "UI", series)
                        .text(0x00200013, "IS", String.valueOf(i + 1))
                        .remove(PER_FRAME_GROUPS)
                        .text(0x00200032, "DS", "0\\0\\" + 0.25 * i)
                        .toArray(DicomBuilder.EXPLICIT);
                Files.write(
                        folder.resolve(series + "-" + (9 - i)),
                        i == 2 && series.endsWith("2") ? Arrays.copyOf(bytes, 300) : bytes);
            }
        }

        List<OctVolume> volumes = OctFiles.readAll(folder);

        assertThat(TestScans.images(volumes.get(0))).isEqualTo(Scans.IMAGES);
        assertThat(volumes).map(OctVolume::lostBScans).containsExactly(0, 1);
        assertThat(volumes)
                .map(volume -> Scans.millimetres(volume.spacing().bScan()))
                .containsExactly(0.25, 0.25);
    }

    @Test
    void limitsNesting() {
        DicomBuilder item = new DicomBuilder();
        for (int level = 0; level < 40; level++) {
            item = new DicomBuilder().sequence(0x00081140, item);
        }
        file.sequence(0x00081140, item);

        assertThatThrownBy(this::read)
                .isInstanceOf(MalformedInputException.class)
                .hasMessageContaining("nesting");
    }
}
