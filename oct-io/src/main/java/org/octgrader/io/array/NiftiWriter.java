package org.octgrader.io.array;

import java.io.IOException;
import java.io.OutputStream;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.charset.StandardCharsets;
import org.octgrader.errors.UnsupportedInputException;
import org.octgrader.io.decode.ExportNotes;
import org.octgrader.scan.BScan;
import org.octgrader.scan.BScanOrder;
import org.octgrader.scan.OctVolume;
import org.octgrader.scan.ScanPath;

/** Writes the grey levels of a volume as NIfTI-1, with its {@link ExportNotes} in a comment extension. */
public final class NiftiWriter {
    private static final int MILLIMETRES = 2;
    private static final short SCANNER_COORDINATES = 1;

    private NiftiWriter() {}

    /** Leaves the stream open. */
    public static void write(OctVolume volume, OutputStream out) throws IOException {
        if (Math.max(volume.bScans().size(), Math.max(volume.width(), volume.height())) > Short.MAX_VALUE) {
            throw new UnsupportedInputException(
                    "the volume", "has a side of more than 32,767, too long for NIfTI", "Export it as TIFF");
        }
        out.write(header(volume));
        for (BScan bScan : volume.bScans()) {
            out.write(bScan.image().toArray());
        }
    }

    private static byte[] header(OctVolume volume) {
        byte[] notes = ExportNotes.of(volume).getBytes(StandardCharsets.UTF_8);
        int extension = (8 + notes.length + 15) / 16 * 16;
        ByteBuffer header =
                ByteBuffer.allocate(NiftiReader.HEADER_1 + 4 + extension).order(ByteOrder.LITTLE_ENDIAN);
        header.putInt(0, NiftiReader.HEADER_1);
        int[] dim = {3, volume.width(), volume.height(), volume.bScans().size(), 1, 1, 1, 1};
        for (int i = 0; i < dim.length; i++) {
            header.putShort(40 + 2 * i, (short) dim[i]);
        }
        header.putShort(70, (short) VoxelType.U8.niftiCode).putShort(72, (short) Byte.SIZE);
        // NIfTI has no way to say that a spacing is unknown, and 1 is what libraries write then.
        float along = (float) volume.spacing().aScan().millimetres().orElse(1);
        float depth = (float) volume.spacing().depth().millimetres().orElse(1);
        float across = (float) volume.spacing().bScan().millimetres().orElse(1);
        header.putFloat(76, 1).putFloat(80, along).putFloat(84, depth).putFloat(88, across);
        header.putFloat(108, header.capacity()).put(123, (byte) MILLIMETRES);
        // Only of a horizontal raster is it known where the axes point: to the patient's left, back and top.
        if (volume.details().order() == BScanOrder.INFERIOR_TO_SUPERIOR
                && runsToTheRight(volume.bScans().get(0))) {
            // That is half a turn about the third axis, as a quaternion and as a matrix.
            header.putShort(252, SCANNER_COORDINATES).putFloat(264, 1);
            header.putShort(254, SCANNER_COORDINATES)
                    .putFloat(280, -along)
                    .putFloat(300, -depth)
                    .putFloat(320, across);
        }
        header.put(344, "n+1".getBytes(StandardCharsets.US_ASCII)).put(NiftiReader.HEADER_1, (byte) 1);
        return header.putInt(352, extension)
                .putInt(356, NiftiReader.COMMENT_EXTENSION)
                .put(360, notes)
                .array();
    }

    private static boolean runsToTheRight(BScan bScan) {
        return !(bScan.path().orElse(null) instanceof ScanPath.Line line)
                || line.end().x() > line.start().x();
    }
}
