package org.octgrader.io;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.awt.image.BufferedImage;
import java.util.Arrays;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.octgrader.errors.UnsupportedInputException;
import org.octgrader.io.testing.Jpeg2000Encoder;
import org.octgrader.io.testing.Packer;
import org.octgrader.io.testing.TestScans;
import org.octgrader.io.testing.TopconFile;
import org.octgrader.scan.BScan;
import org.octgrader.scan.OctVolume;
import org.octgrader.scan.ScanPath;

class TopconTest {
    private final TopconFile fda = TopconFile.fda(Scans.VOLUME);
    private final TopconFile fds = TopconFile.fds(Scans.VOLUME);

    @Test
    void decodesBareCodestreamsAndPutsTheLowestLineFirst() {
        OctVolume volume = Scans.read(fda.toArray());

        assertThat(TestScans.images(volume)).isEqualTo(Scans.IMAGES);
        assertThat(Scans.first(volume).numberInFile()).hasValue(4);
    }

    @Test
    void leavesOutADamagedBScanAndSaysWhich() {
        fda.chunks().get("@IMG_JPEG").at(29).i32(0);

        OctVolume volume = Scans.read(fda.toArray());

        assertThat(TestScans.images(volume)).isEqualTo(Scans.IMAGES.subList(0, 4));
        assertThat(volume.lostBScans()).isOne();
        assertThat(volume.warnings()).singleElement().asString().contains("1 of 5", "numbers 0");
    }

    @Test
    void neverTakesTheMotionCheckScansForTheVolume() {
        fds.put("@IMG_MOT_COMP_03", fds.chunks().remove("@IMG_SCAN_03"));

        assertThatThrownBy(() -> Scans.read(fds.toArray()))
                .isInstanceOf(UnsupportedInputException.class)
                .hasMessageContaining("no B-scans");
    }

    @Test
    void goesByTheChunksWhateverTheNameAndTheLengthOfTheHeader() {
        byte[] file = fda.toArray();
        byte[] shortHeader = new Packer()
                .text("FOCTFDS")
                .u16(1)
                .put(Arrays.copyOfRange(file, 15, file.length))
                .toArray();

        assertThat(TestScans.images(OctFiles.read(shortHeader, "scan.fds"))).isEqualTo(Scans.IMAGES);
    }

    @Test
    void putsRedFirstInPhotographsAndPlacesTheBScansOnThem() {
        BufferedImage blueFirst = new BufferedImage(32, 32, BufferedImage.TYPE_INT_RGB);
        blueFirst.setRGB(0, 0, 0x1050C0);
        byte[] codestream = Jpeg2000Encoder.encode(blueFirst, Jpeg2000Encoder.LOSSLESS);
        fda.put(
                "@IMG_FUNDUS",
                new Packer().i32(32, 32, 24, 1, 0, codestream.length).put(codestream));
        fda.put("@REGIST_INFO", new Packer(105).at(9).i32(4, 10, 24, 20));
        fds.put(
                "@IMG_OBS",
                new Packer().i32(1, 1, 24, 1).u8(0).i32(3).u8(0x10).u8(0x50).u8(0xC0));

        for (TopconFile file : List.of(fda, fds)) {
            assertThat(Scans.open(file.toArray()).photographs().get(0).channels())
                    .map(channel -> channel.get(0, 0))
                    .containsExactly(0xC0, 0x50, 0x10);
        }
        assertThat(Scans.first(Scans.read(fda.toArray())).path())
                .contains(new ScanPath.Line(new ScanPath.Point(4, 19), new ScanPath.Point(24, 19)));
    }

    @Test
    void windowsSixteenBitSamplesAndKeepsThemAsRawValues() {
        BScan bScan = Scans.first(Scans.open(fds.toArray()).readWithRawValues(0));

        assertThat(TestScans.difference(bScan.image(), Scans.IMAGES.get(0))).isLessThan(10);
        assertThat(bScan.raw().orElseThrow().get(7, 15))
                .isEqualTo(14_000f + 100 * Scans.IMAGES.get(0).get(7, 15));
    }

    @Test
    void neverShowsAnEncryptedPatientAsText() {
        fda.put("@PATIENT_INFO_03", fda.chunks().remove("@PATIENT_INFO_02"));

        assertThat(Scans.read(fda.toArray()).details().patient()).isEmpty();
    }
}
