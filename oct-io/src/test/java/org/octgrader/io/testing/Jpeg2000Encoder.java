package org.octgrader.io.testing;

import java.awt.image.BufferedImage;
import java.nio.charset.StandardCharsets;
import java.util.Arrays;
import org.bytedeco.javacpp.BytePointer;
import org.bytedeco.javacpp.PointerPointer;
import org.bytedeco.javacpp.SizeTPointer;
import org.bytedeco.leptonica.PIX;
import org.bytedeco.leptonica.global.leptonica;
import org.octgrader.scan.GreyImage;

/** Encodes bare JPEG 2000 codestreams of images that are at least 32 pixels each way. */
public final class Jpeg2000Encoder {
    /** The quality that loses nothing; any other is a signal-to-noise ratio in dB. */
    public static final int LOSSLESS = 100;

    private Jpeg2000Encoder() {}

    public static byte[] encode(GreyImage image, int quality) {
        return encode(TestScans.buffered(image), quality);
    }

    public static byte[] encode(BufferedImage image, int quality) {
        leptonica.setMsgSeverity(leptonica.L_SEVERITY_NONE);
        byte[] png = TestScans.encode(image, "png");
        PIX pix = leptonica.pixReadMem(png, png.length);
        try (PointerPointer<BytePointer> data = new PointerPointer<>(1);
                SizeTPointer size = new SizeTPointer(1)) {
            if (leptonica.pixWriteMemJp2k(data, size, pix, quality, 0, 0, 0) != 0) {
                throw new IllegalArgumentException("Cannot encode " + image.getWidth() + " x " + image.getHeight());
            }
            byte[] boxed = new byte[(int) size.get()];
            data.get(BytePointer.class).get(boxed);
            leptonica.lept_free(data.get());
            return Arrays.copyOfRange(
                    boxed, new String(boxed, StandardCharsets.ISO_8859_1).indexOf("\377\117\377\121"), boxed.length);
        } finally {
            leptonica.pixDestroy(pix);
        }
    }
}
