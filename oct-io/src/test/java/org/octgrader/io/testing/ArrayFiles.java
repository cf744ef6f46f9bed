package org.octgrader.io.testing;

import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.io.UncheckedIOException;
import java.nio.ByteOrder;
import java.nio.charset.StandardCharsets;
import java.util.zip.GZIPOutputStream;
import org.octgrader.scan.OctVolume;

/** Writes volumes as NIfTI, MetaImage and NumPy files, with no more in them than other tools put there. */
public final class ArrayFiles {
    private ArrayFiles() {}

    /** Returns the grey levels, B-scan by B-scan and row by row. */
    public static byte[] voxels(OctVolume volume) {
        Packer voxels = new Packer();
        TestScans.images(volume).forEach(image -> voxels.put(image.toArray()));
        return voxels.toArray();
    }

    public static byte[] npy(OctVolume volume) {
        return npy(
                "|u1", false, volume.bScans().size() + ", " + volume.height() + ", " + volume.width(), voxels(volume));
    }

    public static byte[] npy(String type, boolean fortranOrder, String shape, byte[] values) {
        String header = "{'descr': '" + type + "', 'fortran_order': " + (fortranOrder ? "True" : "False")
                + ", 'shape': (" + shape + "), }\n";
        return new Packer()
                .u8(0x93)
                .text("NUMPY")
                .u16(1, header.length())
                .text(header)
                .put(values)
                .toArray();
    }

    /** Returns the header of 8-bit voxels, ending in these lines. */
    public static byte[] metaImageHeader(OctVolume volume, String lastLines) {
        double[] mm = TestScans.millimetres(volume);
        return ("ObjectType = Image\nNDims = 3\nElementSpacing = " + mm[0] + " " + mm[1] + " " + mm[2] + "\nDimSize = "
                        + volume.width() + " " + volume.height() + " "
                        + volume.bScans().size()
                        + "\nElementType = MET_UCHAR\n" + lastLines + "\n")
                .getBytes(StandardCharsets.UTF_8);
    }

    public static byte[] mha(OctVolume volume, boolean compressed) {
        return new Packer()
                .put(metaImageHeader(volume, "CompressedData = " + compressed + "\nElementDataFile = LOCAL"))
                .put(compressed ? MatFiles.deflate(voxels(volume), false) : voxels(volume))
                .toArray();
    }

    /** Returns NIfTI-1 in micrometres. */
    public static byte[] nifti1(OctVolume volume, ByteOrder order) {
        double[] mm = TestScans.millimetres(volume);
        return new Packer(352)
                .order(order)
                .at(0)
                .i32(348)
                .at(40)
                .u16(3, volume.width(), volume.height(), volume.bScans().size())
                .at(70)
                .u16(2, 8)
                .at(80)
                .f32(1000 * mm[0], 1000 * mm[1], 1000 * mm[2])
                .at(108)
                .f32(352)
                .at(123)
                .u8(3)
                .at(344)
                .text("n+1")
                .at(352)
                .put(voxels(volume))
                .toArray();
    }

    public static byte[] nifti2(OctVolume volume) {
        return new Packer(544)
                .at(0)
                .i32(540)
                .text("n+2")
                .at(12)
                .u16(2, 8)
                .i64(3)
                .i64(volume.width())
                .i64(volume.height())
                .i64(volume.bScans().size())
                .at(112)
                .f64(TestScans.millimetres(volume))
                .at(168)
                .i64(544)
                .at(544)
                .put(voxels(volume))
                .toArray();
    }

    public static byte[] gzip(byte[] content) {
        ByteArrayOutputStream bytes = new ByteArrayOutputStream();
        try (OutputStream out = new GZIPOutputStream(bytes)) {
            out.write(content);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
        return bytes.toByteArray();
    }
}
