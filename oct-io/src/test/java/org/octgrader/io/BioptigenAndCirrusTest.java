package org.octgrader.io;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.nio.charset.StandardCharsets;
import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;
import org.octgrader.errors.UnsupportedInputException;
import org.octgrader.io.testing.BioptigenFiles;
import org.octgrader.io.testing.CirrusFiles;
import org.octgrader.io.testing.Packer;
import org.octgrader.io.testing.TestScans;
import org.octgrader.scan.Distance;
import org.octgrader.scan.GreyImage;
import org.octgrader.scan.Laterality;
import org.octgrader.scan.OctVolume;
import org.octgrader.scan.Patient;
import org.octgrader.scan.SeriesInfo;

class BioptigenAndCirrusTest {
    @ParameterizedTest
    @CsvSource({"PK, Thorlabs", "anything else, Optovue"})
    void namesTheOtherVendorsThatUseTheExtensionOct(String content, String vendor) {
        assertThatThrownBy(() -> OctFiles.read(content.getBytes(StandardCharsets.UTF_8), "scan.oct"))
                .isInstanceOf(UnsupportedInputException.class)
                .hasMessageContaining(vendor);
    }

    @ParameterizedTest
    @ValueSource(booleans = {true, false})
    void givesEachRepeatAsASeriesAndSaysSoInWhicheverOrderTheyAreStored(boolean adjacent) {
        List<GreyImage> frames = IntStream.range(0, 15)
                .mapToObj(i -> Scans.IMAGES.get(adjacent ? i / 3 : i % 5))
                .toList();

        List<OctVolume> repeats = Scans.open(BioptigenFiles.write(frames, 5)).readAll();

        assertThat(repeats)
                .hasSize(3)
                .allSatisfy(repeat ->
                        assertThat(TestScans.images(repeat)).isEqualTo(Scans.images(Format.BIOPTIGEN.write())));
        assertThat(repeats.get(1).warnings()).singleElement().asString().contains("repeat 2 of 3");
    }

    @Test
    void takesTheDayNotTheWeekdayAndCallsTheSpacingAssumed() {
        OctVolume volume = OctFiles.read(Format.BIOPTIGEN.write(), "mouse_OD_V_6x6_0_0001.OCT");

        assertThat(volume.acquisitionTime()).isEqualTo(Scans.VOLUME.acquisitionTime());
        assertThat(volume.spacing().bScan()).isEqualTo(Distance.ofMillimetres(1.2, Distance.Origin.ASSUMED));
        assertThat(volume.laterality()).contains(Laterality.OD);
        assertThat(volume.warnings()).containsExactly("the eye was taken from the file name");
    }

    @Test
    void refusesHdf5MatFilesByName() {
        assertThatThrownBy(() ->
                        Scans.read(new Packer(200).text("MATLAB 7.3 MAT-file").toArray()))
                .hasMessageContaining("HDF5");
    }

    @Test
    void takesSizeEyeTimeAndPatientFromTheNameOfACirrusExport() {
        OctVolume volume = OctFiles.read(Format.CIRRUS.write(), Format.CIRRUS.fileName());

        assertThat(TestScans.images(volume)).isEqualTo(Scans.IMAGES);
        assertThat(volume.laterality()).contains(Laterality.OS);
        assertThat(volume.acquisitionTime()).isEqualTo(Scans.VOLUME.acquisitionTime());
        assertThat(volume.details().patient()).contains(Patient.withId("P_17"));
    }

    @Test
    void takesCrossScansAndRenamedFilesByTheirLength() {
        byte[] two = new byte[2 * 1024 * 1024];

        assertThat(OctFiles.open(two, "P_Macular Cube 512x128_1-2-2020_13-5-9_OD_sn4_hidef.img")
                        .series()
                        .get(0))
                .extracting(SeriesInfo::bScans, SeriesInfo::width, SeriesInfo::height)
                .containsExactly(2, 1024, 1024);
        assertThat(OctFiles.read(two, "GODOT.img").laterality()).isEmpty();
        assertThatThrownBy(() -> OctFiles.read(new byte[5000], "disk.img")).hasMessageContaining("fromPixels");
    }

    @Test
    void noticesACubeCutShortAtALengthThatDividesEvenly() {
        byte[] start = Arrays.copyOf(CirrusFiles.write(TestScans.volume(20, 512, 1024)), 5 * 512 * 1024);

        OctVolume volume = OctFiles.read(start, "P_Macular Cube 512x128_1-2-2020_13-5-9_OD_sn4_cube_z.img");

        assertThat(volume.height()).isEqualTo(1024);
        assertThat(volume.lostBScans()).isEqualTo(123);
    }
}
