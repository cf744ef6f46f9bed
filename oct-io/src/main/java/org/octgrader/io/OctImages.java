package org.octgrader.io;

import java.io.IOException;
import java.io.OutputStream;
import java.util.List;
import javax.imageio.stream.ImageOutputStream;
import javax.imageio.stream.MemoryCacheImageOutputStream;
import org.octgrader.io.codec.ImageWriters;
import org.octgrader.io.codec.TiffWriter;
import org.octgrader.scan.GreyImage;
import org.octgrader.scan.OctVolume;
import org.octgrader.scan.Photograph;

/** Writes B-scans and photographs as pictures that other programs can open. They hold pixels only. Thread-safe. */
public final class OctImages {
    private OctImages() {}

    /** Writes an 8-bit grey PNG; the caller closes the stream. */
    public static void writePng(GreyImage image, OutputStream out) throws IOException {
        writePng(new Photograph(List.of(image)), out);
    }

    /** Writes an 8-bit grey or RGB PNG; the caller closes the stream. */
    public static void writePng(Photograph photograph, OutputStream out) throws IOException {
        try (ImageOutputStream stream = new MemoryCacheImageOutputStream(out)) {
            ImageWriters.writePng(photograph.channels(), stream);
        }
    }

    /** Writes the display intensities as an 8-bit grey TIFF, a page for each B-scan; the caller closes the stream. */
    public static void writeTiff(OctVolume volume, OutputStream out) throws IOException {
        TiffWriter.writeGrey(volume, out);
    }

    /**
     * Writes the raw values as a TIFF of 32-bit floats, a page for each B-scan; the caller closes the stream.
     *
     * @throws IllegalArgumentException unless the volume came from {@link OctFile#readWithRawValues}
     */
    public static void writeRawTiff(OctVolume volume, OutputStream out) throws IOException {
        if (volume.bScans().stream().anyMatch(bScan -> bScan.raw().isEmpty())) {
            throw new IllegalArgumentException("The volume was read without its raw values");
        }
        TiffWriter.writeFloats(volume, out);
    }
}
