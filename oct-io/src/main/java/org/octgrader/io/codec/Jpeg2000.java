package org.octgrader.io.codec;

import java.nio.ByteOrder;
import java.nio.charset.StandardCharsets;
import javax.imageio.ImageReader;
import org.octgrader.host.NativeFolder;
import org.octgrader.io.decode.Fields;
import org.octgrader.io.decode.Limits;
import org.octgrader.io.decode.ReadAhead;
import org.octgrader.io.spi.ScanSource;

/** JPEG 2000 pictures, as a bare codestream or in JP2 boxes. */
final class Jpeg2000 {
    private static final String CODESTREAM = "\377\117\377\121";
    private static final String END = "\377\331";
    private static final String BOXES = "\0\0\0\014jP  ";
    // The decoder sets up every tile before it reads any.
    private static final int MAX_TILES = 4096;

    private Jpeg2000() {}

    static boolean matches(String head) {
        return head.startsWith(CODESTREAM) || head.startsWith(BOXES);
    }

    static Page open(ScanSource source) {
        long start = codestreamStart(source);
        Fields size = Fields.read(source, start, 45).in(ByteOrder.BIG_ENDIAN);
        long width = size.u32(8);
        long height = size.u32(12);
        int components = size.u16(40);
        boolean plain = size.i64(16) == 0 && size.i64(32) == 0 && size.u32(24) > 0 && size.u32(28) > 0;
        if (size.u32(0) != 0xFF4FFF51L || !plain || (components != 1 && components != 3)) {
            throw source.malformed("has a JPEG 2000 header that is damaged, or not that of a grey or RGB image");
        }
        Limits.checkImage(source, width, height);
        Limits.checkCount(
                source, (width / size.u32(24) + 1) * (height / size.u32(28) + 1), MAX_TILES, "JPEG 2000 tiles");
        Fields formats = Fields.read(source, start + 42, 3L * components);
        for (int at = 0; at < formats.length(); at += 3) {
            // Leptonica takes every component to have the precision and size of the first.
            if (formats.u8(at) != formats.u8(0) || formats.u8(0) > 15 || formats.u16(at + 1) != 0x0101) {
                throw source.malformed("has JPEG 2000 components that are signed, subsampled or over 16 bits deep");
            }
        }
        // Leptonica, through which OpenJPEG is reached, passes on only 8-bit images.
        boolean eightBits = formats.u8(0) == 7;
        return Page.of(source, width, height, 1, () -> {
            byte[] codestream = source.read(start, source.size() - start);
            return eightBits
                    ? decodeNatively(source, codestream)
                    : decodeInJava(source, codestream, width * height * components);
        });
    }

    private static Channels decodeInJava(ScanSource source, byte[] codestream, long samples) {
        // This decoder holds several copies of the image as 32-bit numbers.
        Limits.checkHeap(source.name(), 32 * samples);
        // It also decodes what there is of a stream that ends early, in silence. DICOM may pad the end with one byte.
        if (!new String(codestream, codestream.length - 3, 3, StandardCharsets.ISO_8859_1).contains(END)) {
            throw source.malformed("has JPEG 2000 data that is cut short or damaged");
        }
        ImageReader reader = ImageReaders.find("jpeg2000", "com.github.jaiimageio.")
                .orElseThrow(
                        () -> source.unsupported(
                                "holds JPEG 2000 of other than 8 bits, and ImageIO has no reader for it",
                                "Add com.github.jai-imageio:jai-imageio-jpeg2000, and keep its META-INF/services entries when shading"));
        try {
            return ImageReaders.decodeOnce(ScanSource.of(codestream, source.name()), reader);
        } catch (Error e) {
            // It reports some damage as a plain Error.
            if (e.getClass() != Error.class) {
                throw e;
            }
            throw source.malformed("has JPEG 2000 data that is cut short or damaged", e);
        }
    }

    private static long codestreamStart(ScanSource source) {
        if (source.head(4).equals(CODESTREAM)) {
            return 0;
        }
        ReadAhead file = new ReadAhead(source, 1024);
        for (long at = 0; ; ) {
            Fields box = file.at(at, 8).in(ByteOrder.BIG_ENDIAN);
            if (box.text(4, 4).equals("jp2c")) {
                return at + (box.u32(0) == 1 ? 16 : 8);
            }
            at += Math.max(8, box.u32(0));
        }
    }

    private static Channels decodeNatively(ScanSource source, byte[] codestream) {
        try {
            return OpenJpeg.decode(source, codestream);
        } catch (LinkageError e) {
            throw NativeFolder.JAVACPP.explain("The JPEG 2000 decoder", "org.bytedeco:leptonica", e);
        }
    }
}
