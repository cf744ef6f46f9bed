package org.octgrader.io.testing;

import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.io.UncheckedIOException;
import java.util.List;
import java.util.Locale;
import java.util.zip.Deflater;
import java.util.zip.DeflaterOutputStream;
import org.octgrader.scan.BScan;
import org.octgrader.scan.GreyImage;
import org.octgrader.scan.OctVolume;

/** Writes MAT version 5 files in the layout of the Duke AMD volumes. */
public final class MatFiles {
    private MatFiles() {}

    /** Writes the images as doubles, with the ILM as all three layers. */
    public static byte[] write(OctVolume volume, boolean compressed) {
        int count = volume.bScans().size();
        Packer pixels = new Packer();
        for (GreyImage image : TestScans.images(volume)) {
            for (byte grey : TestScans.transposed(image).toArray()) {
                pixels.f64(grey & 0xFF);
            }
        }
        Packer layers = new Packer();
        for (int i = 0; i < 3 * volume.width(); i++) {
            for (BScan bScan : volume.bScans()) {
                layers.f64(bScan.boundary("ILM")
                                .orElseThrow()
                                .rowAt(i % volume.width())
                                .orElse(Double.NaN)
                        + 1);
            }
        }
        Packer file = new Packer()
                .text(String.format(Locale.ROOT, "%-124s", "MATLAB 5.0 MAT-file"))
                .u16(0x0100)
                .text("IM");
        for (byte[] matrix : List.of(
                matrix("Age", new Packer().f64(70), 1, 1),
                matrix("images", pixels, volume.height(), volume.width(), count),
                matrix("layerMaps", layers, count, volume.width(), 3))) {
            byte[] stored = compressed ? deflate(matrix, false) : matrix;
            (compressed ? file.i32(15, stored.length) : file).put(stored);
        }
        return file.toArray();
    }

    private static byte[] matrix(String name, Packer doubles, int... shape) {
        Packer body = new Packer().i32(6, 8, 6, 0);
        element(body, 5, new Packer().i32(shape));
        element(body, 1, new Packer().text(name));
        element(body, 9, doubles);
        return new Packer().i32(14, body.length()).put(body.toArray()).toArray();
    }

    private static void element(Packer body, int type, Packer data) {
        (data.length() <= 4 ? body.u16(type, data.length()) : body.i32(type, data.length())).put(data.toArray());
        body.put(new byte[-body.length() & 7]);
    }

    static byte[] deflate(byte[] content, boolean bare) {
        ByteArrayOutputStream bytes = new ByteArrayOutputStream();
        try (OutputStream out = new DeflaterOutputStream(bytes, new Deflater(Deflater.BEST_SPEED, bare))) {
            out.write(content);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
        return bytes.toByteArray();
    }
}
