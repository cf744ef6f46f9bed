package org.octgrader.io;

import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Path;
import java.util.List;
import java.util.zip.GZIPOutputStream;
import javax.imageio.stream.ImageOutputStream;
import javax.imageio.stream.MemoryCacheImageOutputStream;
import org.octgrader.errors.UnsupportedInputException;
import org.octgrader.io.array.NiftiWriter;
import org.octgrader.io.codec.ImageWriters;
import org.octgrader.scan.GreyImage;
import org.octgrader.scan.OctVolume;
import org.octgrader.scan.Photograph;

/** Writes B-scans and photographs as pictures that other programs can open. They hold no patient details. Thread-safe. */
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

    /** Returns an 8-bit grey JPEG, for showing in a page. */
    public static byte[] toJpeg(GreyImage image) {
        return ImageWriters.jpeg(image);
    }

    /** Writes or replaces an 8-bit grey TIFF of the display intensities, with a page for each B-scan. */
    public static void writeTiff(OctVolume volume, Path file) throws IOException {
        checkFitsTiff(volume, Byte.BYTES);
        ImageWriters.writeTiff(volume.bScans(), bScan -> ImageWriters.buffered(List.of(bScan.image())), file);
    }

    /**
     * Writes or replaces a TIFF of the raw values as 32-bit floats, with a page for each B-scan.
     *
     * @throws IllegalArgumentException unless the volume came from {@link OctFile#readWithRawValues}
     */
    public static void writeRawTiff(OctVolume volume, Path file) throws IOException {
        if (volume.bScans().stream().anyMatch(bScan -> bScan.raw().isEmpty())) {
            throw new IllegalArgumentException("The volume was read without its raw values");
        }
        checkFitsTiff(volume, Float.BYTES);
        ImageWriters.writeTiff(
                volume.bScans(), bScan -> ImageWriters.buffered(bScan.raw().orElseThrow()), file);
    }

    /**
     * Writes the display intensities and the spacing as NIfTI-1 in gzip, for a file named {@code .nii.gz}; the caller
     * closes the stream. Its axes are A-scans, depth and B-scans, and a spacing that is not known is written as 1.
     */
    public static void writeNifti(OctVolume volume, OutputStream out) throws IOException {
        GZIPOutputStream gzip = new GZIPOutputStream(out, 1 << 16);
        NiftiWriter.write(volume, gzip);
        gzip.finish();
    }

    // Past 32 bits the writer lets its offsets wrap round in silence. The margin is for the directories.
    private static void checkFitsTiff(OctVolume volume, long sampleBytes) {
        long megabytes = (sampleBytes
                        * volume.width()
                        * volume.height()
                        * volume.bScans().size())
                >> 20;
        if (megabytes > 4000) {
            throw new UnsupportedInputException(
                    "the volume", "takes " + megabytes + " MB, and a TIFF file holds 4,000", "Export it as PNG");
        }
    }
}
