package org.octgrader.io;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.awt.color.ColorSpace;
import java.awt.color.ICC_Profile;
import java.awt.image.BufferedImage;
import java.awt.image.IndexColorModel;
import java.nio.ByteOrder;
import java.util.Arrays;
import java.util.HexFormat;
import java.util.List;
import java.util.function.IntBinaryOperator;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;
import org.octgrader.errors.MalformedInputException;
import org.octgrader.errors.UnsupportedInputException;
import org.octgrader.io.testing.Packer;
import org.octgrader.io.testing.TestScans;
import org.octgrader.io.testing.TiffFiles;
import org.octgrader.scan.GreyImage;
import org.octgrader.scan.OctVolume;
import org.octgrader.synthetic.SyntheticRetina;
import org.octgrader.testing.Exports;

class PictureFilesTest {
    private static final List<GreyImage> PAGES = TestScans.images(TestScans.volume(4, 64, 48));
    private static final GreyImage GREY = PAGES.get(0);

    private static OctVolume read(byte[] file) {
        return OctFiles.read(file, "picture");
    }

    private static GreyImage image(byte[] file) {
        return read(file).bScans().get(0).image();
    }

    private static BufferedImage painted(int type, IntBinaryOperator colour) {
        BufferedImage image = new BufferedImage(64, 48, type);
        for (int i = 0; i < 64 * 48; i++) {
            image.setRGB(i % 64, i / 64, 0xFF000000 | colour.applyAsInt(i % 64, i / 64));
        }
        return image;
    }

    private static byte[] withSegment(byte[] jpeg, int marker, byte[] payload) {
        return new Packer()
                .order(ByteOrder.BIG_ENDIAN)
                .put(Arrays.copyOf(jpeg, 20))
                .u16(0xFF00 | marker, payload.length + 2)
                .put(payload)
                .put(Arrays.copyOfRange(jpeg, 20, jpeg.length))
                .toArray();
    }

    @ParameterizedTest
    @ValueSource(strings = {"png", "tiff", "bmp"})
    void greyKeepsItsLevelsInEveryStorage(String format) {
        IntBinaryOperator grey = (x, y) -> 0x010101 * GREY.get(x, y);
        byte[] reversed = new byte[256];
        IntStream.range(0, 256).forEach(i -> reversed[i] = (byte) (255 - i));
        BufferedImage palette = new BufferedImage(
                64, 48, BufferedImage.TYPE_BYTE_INDEXED, new IndexColorModel(8, 256, reversed, reversed, reversed));
        IntStream.range(0, 64 * 48)
                .forEach(i -> palette.getRaster().setSample(i % 64, i / 64, 0, 255 - GREY.get(i % 64, i / 64)));
        int withAlpha = format.equals("bmp") ? BufferedImage.TYPE_INT_RGB : BufferedImage.TYPE_INT_ARGB;

        for (BufferedImage stored : List.of(
                TestScans.buffered(GREY),
                painted(BufferedImage.TYPE_3BYTE_BGR, grey),
                painted(withAlpha, grey),
                palette)) {
            assertThat(image(TestScans.encode(stored, format))).isEqualTo(GREY);
        }
    }

    @ParameterizedTest
    @CsvSource({"false, 1, 0", "true, 1, 0", "false, 257, 0", "true, 256, 0", "false, 16, 1", "false, 4, 1"})
    void readsAllPagesOfTiffAndBigTiffAtAnyDepth(boolean big, int factor, int warnings) {
        OctVolume volume = read(TiffFiles.write(PAGES, big, factor, 1));

        assertThat(TestScans.images(volume)).isEqualTo(PAGES);
        assertThat(volume.warnings()).hasSize(warnings);
    }

    @Test
    void aTiffThatIsCutShortSaysThatItLostBScans() {
        byte[] file = TiffFiles.write(PAGES, false, 1, 1);

        for (int length : new int[] {file.length - 100, file.length - 64 * 48 - 60}) {
            OctVolume volume = read(Arrays.copyOf(file, length));
            assertThat(TestScans.images(volume)).isEqualTo(PAGES.subList(0, 3));
            assertThat(volume.lostBScans()).isOne();
            assertThat(volume.warnings()).isNotEmpty();
        }
    }

    @ParameterizedTest
    @CsvSource({
        "2, 030201060504",
        "3, 060504030201",
        "4, 040506010203",
        "5, 010402050306",
        "6, 040105020603",
        "7, 060305020401",
        "8, 030602050104"
    })
    void appliesTheOrientationTag(int orientation, String expected) {
        GreyImage stored = GreyImage.adopt(3, 2, new byte[] {1, 2, 3, 4, 5, 6});

        GreyImage shown = image(TiffFiles.write(List.of(stored), false, 1, orientation));

        assertThat(HexFormat.of().formatHex(shown.toArray())).isEqualTo(expected);
        assertThat(shown.width()).isEqualTo(orientation > 4 ? 2 : 3);
    }

    @Test
    void appliesTheExifOrientationOfAJpegAndIgnoresItsColourProfile() {
        byte[] jpeg =
                TestScans.encode(painted(BufferedImage.TYPE_3BYTE_BGR, (x, y) -> 0x010101 * GREY.get(x, y)), "jpeg");
        byte[] exif = new Packer()
                .text("Exif\0\0II")
                .u16(42)
                .i32(8)
                .u16(1, 274, 3)
                .i32(1, 3, 0)
                .toArray();
        byte[] profile = new Packer()
                .text("ICC_PROFILE\0\1\1")
                .put(ICC_Profile.getInstance(ColorSpace.CS_LINEAR_RGB).getData())
                .toArray();

        assertThat(TestScans.difference(image(jpeg), GREY)).isLessThan(12);
        assertThat(image(withSegment(jpeg, 0xE1, exif)).get(63, 35))
                .isEqualTo(image(jpeg).get(0, 12));
        assertThat(image(withSegment(jpeg, 0xE2, profile))).isEqualTo(image(jpeg));
    }

    @ParameterizedTest
    @ValueSource(strings = {"png", "jpeg", "bmp"})
    void refusesAPictureThatIsCutShort(String format) {
        byte[] file = TestScans.encode(TestScans.buffered(GREY), format);

        assertThatThrownBy(() -> read(Arrays.copyOf(file, file.length * 3 / 4)))
                .isInstanceOf(MalformedInputException.class)
                .hasMessageContaining("cut short");
    }

    @Test
    void refusesAColourPhotographButReadsABScanWithAnOverlay() {
        BufferedImage fundus = painted(BufferedImage.TYPE_INT_RGB, (x, y) -> 0xC05020 + x);
        BufferedImage overlaid =
                painted(BufferedImage.TYPE_INT_RGB, (x, y) -> y == 9 ? 0xFF0000 : 0x010101 * GREY.get(x, y));

        assertThatThrownBy(() -> read(TestScans.encode(fundus, "jpeg")))
                .isInstanceOf(UnsupportedInputException.class)
                .hasMessageContaining("colour photograph");
        OctVolume volume = read(TestScans.encode(overlaid, "png"));
        assertThat(volume.bScans().get(0).image().get(5, 15)).isEqualTo(GREY.get(5, 15));
        assertThat(volume.warnings()).singleElement().asString().contains("coloured lines");
    }

    @Test
    void colourBesideTheBScanIsNeitherAPhotographNorAnOverlay() {
        GreyImage export = Exports.ofAViewer(SyntheticRetina.of(1).bScan().image());
        BufferedImage picture = new BufferedImage(export.width(), export.height(), BufferedImage.TYPE_INT_RGB);
        for (int y = 0; y < export.height(); y++) {
            for (int x = 0; x < export.width(); x++) {
                picture.setRGB(x, y, export.get(x, y) * (x < 496 ? 0x010100 : 0x010101));
            }
        }
        assertThat(read(TestScans.encode(picture, "bmp")).warnings()).isEmpty();
    }

    @Test
    void invertsABlackOnWhiteExport() {
        BufferedImage negative = painted(BufferedImage.TYPE_INT_RGB, (x, y) -> 0x010101 * (255 - GREY.get(x, y)));

        OctVolume volume = read(TestScans.encode(negative, "png"));

        assertThat(TestScans.images(volume)).containsExactly(GREY);
        assertThat(volume.doubts()).singleElement().asString().contains("inverted");
    }

    // Found by fuzzing: the decoder allocated the stated length of the inner picture.
    @Test
    void refusesABmpThatWrapsAnotherPicture() {
        Packer bmp = Packer.of(TestScans.encode(TestScans.buffered(GREY), "bmp"));
        assertThatThrownBy(() -> read(bmp.at(30).i32(4, Integer.MAX_VALUE).toArray()))
                .isInstanceOf(UnsupportedInputException.class)
                .hasMessageContaining("wraps another format");
    }

    @Test
    void refusesAnImpossibleSizeBeforeDecoding() {
        byte[] png = Packer.of(TestScans.encode(TestScans.buffered(GREY), "png"))
                .order(ByteOrder.BIG_ENDIAN)
                .at(16)
                .i32(30000, 30000)
                .toArray();

        assertThatThrownBy(() -> read(png))
                .isInstanceOf(MalformedInputException.class)
                .hasMessageContaining("30000 x 30000");
    }
}
