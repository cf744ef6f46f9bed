package org.octgrader.io.codec;

import java.util.List;
import org.octgrader.io.decode.Fields;
import org.octgrader.io.spi.ScanSource;

/** BMP pictures. */
final class Bmp {
    private static final List<Integer> HEADER_LENGTHS = List.of(40, 52, 56, 108, 124);
    private static final int BIT_FIELDS = 3;

    private Bmp() {}

    // Two letters are too few to go by, so the length of the info header has to be a known one too.
    static boolean matches(String head) {
        return head.startsWith("BM") && head.startsWith("\0\0\0", 15) && HEADER_LENGTHS.contains((int) head.charAt(14));
    }

    static Page open(ScanSource source) {
        Fields header = Fields.read(source, 0, 34);
        // The later compressions wrap a whole other picture, whose size the decoder would not check.
        if (header.u32(30) > BIT_FIELDS) {
            throw source.unsupported("is a BMP file that wraps another format, or is damaged", "Save it as PNG");
        }
        return Page.of(
                source,
                header.i32(18),
                Math.abs((long) header.i32(22)),
                1,
                () -> ImageReaders.decodeOnce(source, ImageReaders.jdk("bmp")));
    }
}
