package org.octgrader.io;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.within;

import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.net.URL;
import java.net.URLClassLoader;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.util.Comparator;
import java.util.List;
import java.util.concurrent.CancellationException;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;
import org.octgrader.errors.UnsupportedInputException;
import org.octgrader.io.spi.ScanReader;
import org.octgrader.io.spi.ScanSource;
import org.octgrader.io.spi.StoredSeries;
import org.octgrader.io.testing.E2eFile;
import org.octgrader.io.testing.TestScans;
import org.octgrader.scan.AcquisitionTime;
import org.octgrader.scan.BScan;
import org.octgrader.scan.GreyImage;
import org.octgrader.scan.Laterality;
import org.octgrader.scan.OctVolume;
import org.octgrader.scan.Patient;
import org.octgrader.scan.ScanDetails;
import org.octgrader.scan.ScanPattern;
import org.octgrader.scan.SeriesInfo;
import org.octgrader.scan.Spacing;

/** The same volume, whichever format it comes in. */
class EveryFormatTest {
    @TempDir
    Path folder;

    @ParameterizedTest
    @EnumSource
    void givesTheSamePicturesFromAPathAndFromMemoryAndListsThemTruly(Format format) throws IOException {
        byte[] content = format.write();
        Path file = Files.write(folder.resolve(format.fileName()), content);

        OctVolume volume = OctFiles.read(file);

        assertThat(volume.bScans()).hasSize(5);
        for (int i = 0; i < 5; i++) {
            assertThat(TestScans.difference(volume.bScans().get(i).image(), Scans.IMAGES.get(i)))
                    .isLessThanOrEqualTo(format.tolerance);
        }
        assertThat(volume.warnings()).isEmpty();
        assertThat(Scans.first(volume).raw()).isEmpty();
        assertThat(TestScans.images(OctFiles.read(content, format.fileName()))).isEqualTo(TestScans.images(volume));
        assertThat(TestScans.images(OctFiles.read(new ByteArrayInputStream(content), format.fileName())))
                .isEqualTo(TestScans.images(volume));
        assertThat(OctFiles.isScan(file)).isTrue();
        assertThat(OctFiles.list(file))
                .singleElement()
                .isEqualTo(new SeriesInfo(0, 5, 52, 44, volume.spacing(), volume.details(), List.of()));
    }

    @ParameterizedTest
    @EnumSource
    void chosenBScansAreThoseOfTheVolume(Format format) {
        OctFile file = OctFiles.open(format.write(), format.fileName());
        List<BScan> all = file.read().bScans();

        assertThat(file.readBScans(0, List.of(4, 1)))
                .usingRecursiveComparison()
                .withEqualsForType(Double::equals, Double.class)
                .isEqualTo(List.of(all.get(4), all.get(1)));
    }

    @ParameterizedTest
    @EnumSource
    void rawValuesLieUnderTheirPixels(Format format) {
        BScan bScan =
                Scans.first(OctFiles.open(format.write(), format.fileName()).readWithRawValues(0));

        float[] raw = bScan.raw().orElseThrow().toArray();
        byte[] grey = bScan.image().toArray();
        assertThat(IntStream.range(0, raw.length)
                        .boxed()
                        .sorted(Comparator.comparing(i -> raw[i]))
                        .map(i -> grey[i] & 0xFF)
                        .toList())
                .isSorted();
    }

    @ParameterizedTest
    @EnumSource(names = {"VOL", "E2E", "FDA", "FDS", "DICOM", "DICOM_IMPLICIT", "DICOM_BIG_ENDIAN"})
    void givesTheSameDetails(Format format) {
        OctVolume volume = Scans.read(format.write());

        assertThat(volume.laterality()).contains(Laterality.OS);
        assertThat(volume.pattern()).contains(ScanPattern.RASTER);
        assertThat(volume.acquisitionTime().map(AcquisitionTime::dateTime))
                .contains(LocalDateTime.of(2021, 3, 14, 9, 26, 53));
        assertThat(Scans.millimetres(volume.spacing().aScan())).isCloseTo(6.0 / 52, within(1e-6));
        assertThat(Scans.millimetres(volume.spacing().depth())).isCloseTo(0.0039, within(1e-6));
        assertThat(Scans.millimetres(volume.spacing().bScan())).isCloseTo(0.12, within(1e-6));
        Patient patient = volume.details().patient().orElseThrow();
        assertThat(patient.id()).contains("id-4711");
        assertThat(patient.birthDate()).contains(LocalDate.of(1938, 5, 6));
        if (format != Format.VOL) {
            assertThat(patient).isEqualTo(Scans.VOLUME.details().patient().orElseThrow());
        }
        assertThat(volume + " " + Scans.open(format.write())).doesNotContain("4711", "Surname", "1938", "2021");
    }

    @ParameterizedTest
    @EnumSource(names = {"VOL", "E2E", "FDA", "MAT", "MAT_COMPRESSED"})
    void eachBoundaryLiesOnItsOwnBScan(Format format) {
        OctVolume volume = Scans.read(format.write());

        for (int i = 0; i < 5; i++) {
            assertThat(volume.bScans().get(i).boundary("ILM").orElseThrow().toArray())
                    .isEqualTo(Scans.VOLUME
                            .bScans()
                            .get(i)
                            .boundary("ILM")
                            .orElseThrow()
                            .toArray());
        }
    }

    @Test
    void neverPicksOneOfSeveralSeries() {
        OctFile file = Scans.open(E2eFile.write(Scans.VOLUME, TestScans.volume(1, 40, 30)));

        assertThatThrownBy(file::read)
                .isInstanceOf(UnsupportedInputException.class)
                .hasMessageContainingAll(
                        "series 0: 5 B-scans of 52 x 44, OS, RASTER", "series 1: 1 B-scan of 40 x 30", "readAll");
        assertThat(file.readAll()).map(OctVolume::series).containsExactly(0, 1);
        assertThatThrownBy(() -> file.read(2)).hasMessageContaining("has no series 2");
    }

    @Test
    void aFolderOfVendorFilesIsNotOneVolume() throws IOException {
        Files.write(folder.resolve("a.vol"), Format.VOL.write());
        Files.write(folder.resolve("b.e2e"), Format.E2E.write());

        assertThatThrownBy(() -> OctFiles.read(folder)).hasMessageContaining("--each");
    }

    @Test
    void anInterruptIsNoDamageAndDoesNotSpoilTheFile() throws IOException {
        OctFile file = OctFiles.open(Files.write(folder.resolve("a.vol"), Format.VOL.write()));

        Thread.currentThread().interrupt();
        assertThatThrownBy(file::read).isInstanceOf(CancellationException.class);

        assertThat(Thread.interrupted()).isTrue();
        assertThat(file.read().lostBScans()).isZero();
    }

    @Test
    void aVendorAddsAReaderAsAService() throws IOException {
        Path services = Files.createDirectories(folder.resolve("META-INF/services"));
        Files.writeString(services.resolve(ScanReader.class.getName()), AddedReader.class.getName());
        ClassLoader before = Thread.currentThread().getContextClassLoader();
        try (URLClassLoader loader =
                new URLClassLoader(new URL[] {folder.toUri().toURL()}, before)) {
            Thread.currentThread().setContextClassLoader(loader);

            assertThat(Scans.images(new byte[] {'N', 'E', 'W', 7}))
                    .containsExactly(GreyImage.adopt(1, 1, new byte[] {7}));
        } finally {
            Thread.currentThread().setContextClassLoader(before);
        }
    }

    public static final class AddedReader implements ScanReader {
        @Override
        public String format() {
            return "new";
        }

        @Override
        public boolean recognises(ScanSource source) {
            return source.head(3).equals("NEW");
        }

        @Override
        public List<StoredSeries> open(ScanSource source) {
            return List.of(new StoredSeries() {
                @Override
                public SeriesInfo describe(int series) {
                    return new SeriesInfo(
                            series,
                            1,
                            1,
                            1,
                            Spacing.UNKNOWN,
                            ScanDetails.builder().build(),
                            List.of());
                }

                @Override
                public OctVolume.Builder read(boolean rawValues) {
                    return OctVolume.builder(List.of(BScan.of(GreyImage.adopt(1, 1, source.read(3, 1)))));
                }
            });
        }
    }
}
