package org.octgrader.scan;

import java.util.List;
import java.util.Map;

/**
 * Where in a hospital's archive a scan that was read from DICOM belongs. It identifies a person, so it is reached
 * through {@link Patient#study()}, and {@link #toString()} shows none of it. Immutable.
 *
 * @param studyUid the Study Instance UID
 * @param accessionNumber the number of the order; may be empty
 * @param seriesUid the Series Instance UID; may be empty
 * @param instances the files that hold the B-scans
 * @param attributes the text of the patient's and the study's attributes as the source has it, by tag, with the group in
 *     the high 16 bits. An archive expects every object of a study to repeat them
 */
public record DicomStudy(
        String studyUid,
        String accessionNumber,
        String seriesUid,
        List<Instance> instances,
        Map<Integer, String> attributes) {
    /** Copies the collections. */
    public DicomStudy {
        instances = List.copyOf(instances);
        attributes = Map.copyOf(attributes);
    }

    /**
     * One DICOM object.
     *
     * @param classUid its SOP Class UID
     * @param uid its SOP Instance UID
     */
    public record Instance(String classUid, String uid) {
        @Override
        public String toString() {
            return "Instance[withheld]";
        }
    }

    @Override
    public String toString() {
        return "DicomStudy[withheld]";
    }
}
