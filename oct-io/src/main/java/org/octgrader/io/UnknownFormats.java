package org.octgrader.io;

import java.util.Locale;
import org.octgrader.errors.InputException;
import org.octgrader.io.spi.ScanSource;

/** Says what a file that no reader recognises probably is. */
final class UnknownFormats {
    private static final String REMEDY =
            "Give a Heidelberg .e2e, .sdb, .vol or XML, Topcon .fda or .fds, Bioptigen .OCT,"
                    + " Duke .mat, Zeiss .img, DICOM, NIfTI, MetaImage, .npy, PNG, JPEG or TIFF file, or a ZIP of them";

    private UnknownFormats() {}

    static InputException explain(ScanSource source) {
        String head = source.head(64);
        String name = source.fileName().toLowerCase(Locale.ROOT);
        if (head.isEmpty()) {
            return source.malformed("is empty");
        } else if (head.startsWith("version https://git-lfs")) {
            return source.unsupported("is a Git LFS pointer, not the scan itself", "Run git lfs pull");
        } else if (name.endsWith(".oct")) {
            return source.unsupported(
                    "is not a Bioptigen file, but probably "
                            + (head.startsWith("PK")
                                    ? "a Thorlabs one, which is a ZIP archive"
                                    : "an Optovue one, which has no header")
                            + " with the same extension",
                    "Export it as DICOM, PNG or TIFF");
        } else if (head.startsWith("\037\213")) {
            return source.unsupported("is a gzip archive, and not of NIfTI", "Unpack it first");
        } else if (head.startsWith("%PDF")) {
            return source.unsupported("is a PDF document", "Export the scan itself, not its printed report");
        } else if (name.endsWith(".img")) {
            return source.unsupported(
                    "has neither the name nor the length of a Zeiss Cirrus export, or is an Analyze volume",
                    "Restore its exported name, or give its size with OctVolume.fromPixels");
        }
        return source.unsupported("is not a scan or picture of a known format, or its start is damaged", REMEDY);
    }
}
