package org.octgrader.io;

import java.nio.ByteOrder;
import java.util.Map;
import org.octgrader.io.testing.ArrayFiles;
import org.octgrader.io.testing.BioptigenFiles;
import org.octgrader.io.testing.CirrusFiles;
import org.octgrader.io.testing.DicomBuilder;
import org.octgrader.io.testing.E2eFile;
import org.octgrader.io.testing.MatFiles;
import org.octgrader.io.testing.TiffFiles;
import org.octgrader.io.testing.TopconFile;
import org.octgrader.io.testing.VolFiles;
import org.octgrader.io.testing.ZipFiles;
import org.octgrader.scan.OctVolume;

/** The test volume in each format that is one file, and how far its grey levels may be off when read back. */
enum Format {
    VOL(0),
    E2E(0),
    FDA(0),
    FDS(10),
    BIOPTIGEN(10),
    MAT(0),
    MAT_COMPRESSED(0),
    CIRRUS(0),
    DICOM(0),
    DICOM_IMPLICIT(0),
    DICOM_BIG_ENDIAN(0),
    DICOM_DEFLATED(0),
    DICOM_JPEG(12),
    DICOM_JPEG_2000(0),
    DICOM_RLE(0),
    NIFTI(0),
    NIFTI_BIG_ENDIAN_GZIP(0),
    NIFTI_2(0),
    MHA(0),
    MHA_COMPRESSED(0),
    ZIP(0),
    TIFF(0),
    BIG_TIFF(0);

    final int tolerance;

    Format(int tolerance) {
        this.tolerance = tolerance;
    }

    String fileName() {
        return this == CIRRUS ? CirrusFiles.name(Scans.VOLUME) : this == ZIP ? "scan.zip" : "no-extension";
    }

    byte[] write() {
        OctVolume volume = Scans.VOLUME;
        return switch (this) {
            case VOL -> VolFiles.write(volume);
            case E2E -> E2eFile.write(volume);
            case FDA -> TopconFile.fda(volume).toArray();
            case FDS -> TopconFile.fds(volume).toArray();
            case BIOPTIGEN -> BioptigenFiles.write(volume);
            case MAT, MAT_COMPRESSED -> MatFiles.write(volume, this == MAT_COMPRESSED);
            case CIRRUS -> CirrusFiles.write(volume);
            case DICOM -> DicomBuilder.of(volume).toArray(DicomBuilder.EXPLICIT);
            case DICOM_IMPLICIT -> DicomBuilder.of(volume).toArray(DicomBuilder.IMPLICIT);
            case DICOM_BIG_ENDIAN -> DicomBuilder.of(volume).toArray(DicomBuilder.IMPLICIT + ".2");
            case DICOM_DEFLATED -> DicomBuilder.of(volume).toArray(DicomBuilder.EXPLICIT + ".99");
            case DICOM_JPEG -> Scans.dicom(".4.50", Scans::jpeg);
            case DICOM_JPEG_2000 -> Scans.dicom(".4.90", Scans::jpeg2000);
            case DICOM_RLE -> Scans.dicom(".5", image -> DicomBuilder.rle(image.toArray()));
            case NIFTI -> ArrayFiles.nifti1(volume, ByteOrder.LITTLE_ENDIAN);
            case NIFTI_BIG_ENDIAN_GZIP -> ArrayFiles.gzip(ArrayFiles.nifti1(volume, ByteOrder.BIG_ENDIAN));
            case NIFTI_2 -> ArrayFiles.nifti2(volume);
            case MHA, MHA_COMPRESSED -> ArrayFiles.mha(volume, this == MHA_COMPRESSED);
            case ZIP -> ZipFiles.of(Map.of("folder/scan", VolFiles.write(volume)));
            case TIFF, BIG_TIFF -> TiffFiles.write(Scans.IMAGES, this == BIG_TIFF, this == TIFF ? 1 : 257, 1);
        };
    }
}
