package org.octgrader.io.codec;

import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.List;
import org.bytedeco.leptonica.PIX;
import org.bytedeco.leptonica.global.leptonica;
import org.octgrader.io.decode.Plane;
import org.octgrader.io.spi.ScanSource;

/** The native JPEG 2000 decoder, by way of Leptonica. It is loaded with this class. Thread-safe. */
final class OpenJpeg {
    static {
        // It would warn on standard error of every image that states no resolution.
        leptonica.setMsgSeverity(leptonica.L_SEVERITY_NONE);
    }

    private OpenJpeg() {}

    static Channels decode(ScanSource source, byte[] codestream) {
        PIX image = leptonica.pixReadMemJp2k(codestream, codestream.length, 1, null, 0, 0);
        if (image == null) {
            throw source.malformed("has JPEG 2000 data that is cut short or damaged");
        }
        try {
            // Pixels are packed into words from the high byte down; after this they are in address order.
            leptonica.pixEndianByteSwap(image);
            int width = image.w();
            int height = image.h();
            int stride = 4 * image.wpl();
            int bytesPerPixel = image.d() / 8;
            ByteBuffer data = image.data().capacity((long) image.wpl() * height).asByteBuffer();
            List<Plane> planes = new ArrayList<>();
            for (int channel = 0; channel < Math.min(3, bytesPerPixel); channel++) {
                byte[] samples = new byte[width * height];
                for (int y = 0; y < height; y++) {
                    if (bytesPerPixel == 1) {
                        data.get(y * stride, samples, y * width, width);
                    } else {
                        for (int x = 0; x < width; x++) {
                            samples[y * width + x] = data.get(y * stride + x * bytesPerPixel + channel);
                        }
                    }
                }
                planes.add(Plane.of(width, height, samples));
            }
            return new Channels(planes);
        } finally {
            leptonica.pixDestroy(image);
        }
    }
}
