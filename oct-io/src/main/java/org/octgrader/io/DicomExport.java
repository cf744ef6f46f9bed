package org.octgrader.io;

import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import org.octgrader.errors.UnsupportedInputException;
import org.octgrader.io.dicom.writing.Study;
import org.octgrader.io.dicom.writing.TomographyWriter;
import org.octgrader.quality.BScanFinder;
import org.octgrader.scan.OctVolume;

/**
 * A volume as DICOM: its grey levels as one Ophthalmic Tomography object, and its localizer as one of Ophthalmic
 * Photography. Each export has new UIDs. Thread-safe.
 *
 * <pre>{@code
 * DicomExport.of(volume).writeTo(Path.of("out"));
 * }</pre>
 */
public final class DicomExport {
    private final TomographyWriter writer;
    private final boolean hasLocalizer;

    private DicomExport(OctVolume volume, Study study) {
        // The file says that nothing is burned into its pixels, and a viewer's caption may name the patient.
        writer = new TomographyWriter(BScanFinder.isolate(volume), study);
        hasLocalizer = volume.localizer().isPresent();
    }

    /**
     * Prepares an export with no patient details and no date, in a study of its own.
     *
     * @throws UnsupportedInputException if the eye is not known; {@link OctVolume#assuming} states it
     */
    public static DicomExport of(OctVolume volume) {
        return new DicomExport(BScanFinder.isolate(volume), Study.anonymous());
    }

    /**
     * Prepares an export that names the patient and the time of the scan. A volume that came as DICOM stays in its study.
     *
     * @throws UnsupportedInputException if the eye is not known
     */
    public static DicomExport identified(OctVolume volume) {
        return new DicomExport(volume, Study.identified(volume));
    }

    /** Writes the B-scans; the caller closes the stream. */
    public void writeVolume(OutputStream out) throws IOException {
        writer.writeVolume(out);
    }

    /**
     * Writes the localizer, to which the B-scans refer; the caller closes the stream.
     *
     * @throws IllegalStateException if the volume has none
     */
    public void writeLocalizer(OutputStream out) throws IOException {
        writer.writeLocalizer(out);
    }

    /** Writes {@code volume.dcm}, and {@code localizer.dcm} if there is one, into a folder that has neither yet. */
    public void writeTo(Path folder) throws IOException {
        Files.createDirectories(folder);
        try (OutputStream out = Files.newOutputStream(folder.resolve("volume.dcm"), StandardOpenOption.CREATE_NEW)) {
            writeVolume(out);
        }
        if (hasLocalizer) {
            try (OutputStream out =
                    Files.newOutputStream(folder.resolve("localizer.dcm"), StandardOpenOption.CREATE_NEW)) {
                writeLocalizer(out);
            }
        }
    }
}
