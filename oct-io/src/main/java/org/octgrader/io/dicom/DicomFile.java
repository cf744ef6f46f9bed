package org.octgrader.io.dicom;

import java.util.Optional;
import java.util.stream.Stream;
import org.octgrader.io.decode.Limits;
import org.octgrader.io.spi.ScanSource;

/**
 * A parsed DICOM file.
 *
 * @param content the file, or what it inflates to
 * @param pixelOffset where the pixel data starts in the content
 * @param pixelLength its stated length; negative where there is none
 */
record DicomFile(
        ScanSource source,
        DataSet attributes,
        TransferSyntax syntax,
        ScanSource content,
        long pixelOffset,
        long pixelLength) {
    private static final String STORAGE = "1.2.840.10008.5.1.4.1.1.";

    int width() {
        return attributes.unsigned(Tag.COLUMNS, 0);
    }

    int height() {
        return attributes.unsigned(Tag.ROWS, 0);
    }

    int statedFrames() {
        int frames = Math.max(1, (int) attributes.number(Tag.FRAMES, 0));
        Limits.checkCount(source, frames, Limits.B_SCANS, "frames");
        return frames;
    }

    boolean isPhotograph() {
        String sopClass = attributes.text(Tag.SOP_CLASS);
        return sopClass.equals(STORAGE + "77.1.5.1") || sopClass.equals(STORAGE + "77.1.5.2");
    }

    /** Says what the file holds, unless that is B-scans. */
    Optional<String> otherContent() {
        String modality = attributes.text(Tag.MODALITY);
        return Optional.ofNullable(
                switch (attributes.text(Tag.SOP_CLASS).replace(STORAGE, "")) {
                    case "77.1.5.4" -> null;
                    case "77.1.5.1", "77.1.5.2" -> "a fundus photograph or localizer";
                    case "77.1.5.7", "77.1.5.8" -> "an en face image or angiography flow";
                    case "66" -> "private raw data";
                    // Home-made converters write secondary captures, and OCT for OPT.
                    default ->
                        modality.equals("OPT") || modality.equals("OCT")
                                ? null
                                : "of "
                                        + (modality.matches("[A-Z]{2,8}")
                                                ? "modality " + modality
                                                : "no known modality");
                });
    }

    /** Returns the data set that has an attribute for a frame: its own group, the shared one, or else the file. */
    DataSet holder(int frame, Tag group, Tag tag) {
        return Stream.of(
                        attributes.item(Tag.PER_FRAME_GROUPS, frame), attributes.item(Tag.SHARED_GROUPS, 0), attributes)
                .map(groups -> groups.item(group, 0))
                .filter(item -> item.has(tag))
                .findFirst()
                .orElse(attributes);
    }
}
