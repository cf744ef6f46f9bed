package org.octgrader.io.dicom;

import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;
import org.octgrader.io.decode.Limits;
import org.octgrader.io.spi.ScanSource;

/**
 * A parsed DICOM file.
 *
 * @param content the file, or what it inflates to
 * @param pixelOffset where the pixel data starts in the content
 * @param pixelLength its stated length; negative where there is none
 * @param pixelsInWords whether it is stored as 16-bit words (OW), whatever the size of a pixel
 */
record DicomFile(
        ScanSource source,
        DataSet attributes,
        TransferSyntax syntax,
        ScanSource content,
        long pixelOffset,
        long pixelLength,
        boolean pixelsInWords) {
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

    private String storageClass() {
        return attributes.text(Tag.SOP_CLASS).replace(STORAGE, "");
    }

    // OCT-Converter gives its fundus pictures the class of B-scans, and the right modality.
    boolean isPhotograph() {
        return Set.of("77.1.5.1", "77.1.5.2").contains(storageClass())
                || attributes.text(Tag.MODALITY).equals("OP");
    }

    /** Returns whether it is a secondary capture, which may hold any picture. */
    boolean isCapture() {
        return Set.of("7", "7.2", "7.3", "7.4").contains(storageClass());
    }

    /** Returns whether its class or its modality says that it holds B-scans. Home-made converters write OCT for OPT. */
    boolean statesOct() {
        return storageClass().equals("77.1.5.4") || Set.of("OPT", "OCT").contains(attributes.text(Tag.MODALITY));
    }

    /** Says what the file holds, unless that may be B-scans. */
    Optional<String> otherContent() {
        String modality = attributes.text(Tag.MODALITY);
        if (isPhotograph()) {
            return Optional.of("a fundus photograph or localizer");
        } else if (Set.of("77.1.5.7", "77.1.5.8").contains(storageClass())) {
            return Optional.of("an en face image or angiography flow");
        } else if (storageClass().equals("66")) {
            return Optional.of("private raw data");
        } else if (storageClass().startsWith("88.") || storageClass().startsWith("104.")) {
            return Optional.of("a report");
        } else if (statesOct() || (isCapture() && Set.of("", "OT", "SC").contains(modality))) {
            return Optional.empty();
        }
        return Optional.of("of " + (modality.matches("[A-Z]{2,8}") ? "modality " + modality : "no known modality"));
    }

    /** Returns the data set that has an attribute for a frame: its own group, the shared one, or else the file. */
    DataSet holder(int frame, Tag group, Tag tag) {
        // Outside the functional groups, a sequence of several items has one for each frame.
        int topLevelItem = attributes.items(group).size() > 1 ? frame : 0;
        return Stream.of(
                        attributes.item(Tag.PER_FRAME_GROUPS, frame).item(group, 0),
                        attributes.item(Tag.SHARED_GROUPS, 0).item(group, 0),
                        attributes.item(group, topLevelItem))
                .filter(item -> item.has(tag))
                .findFirst()
                .orElse(attributes);
    }
}
