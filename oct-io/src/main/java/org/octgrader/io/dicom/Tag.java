package org.octgrader.io.dicom;

import java.util.Arrays;
import java.util.Map;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** The DICOM attributes that are kept; the parser steps over all others. */
enum Tag {
    TRANSFER_SYNTAX(0x00020010),
    DIRECTORY_RECORDS(0x00041220, true),
    RECORD_IN_USE(0x00041410),
    REFERENCED_FILE(0x00041500),
    CHARACTER_SET(0x00080005),
    IMAGE_TYPE(0x00080008),
    SOP_CLASS(0x00080016),
    SOP_INSTANCE(0x00080018),
    STUDY_DATE(0x00080020),
    ACQUISITION_DATE(0x00080022),
    CONTENT_DATE(0x00080023),
    ACQUISITION_DATE_TIME(0x0008002A),
    STUDY_TIME(0x00080030),
    ACQUISITION_TIME(0x00080032),
    CONTENT_TIME(0x00080033),
    ACCESSION_NUMBER(0x00080050),
    MODALITY(0x00080060),
    MANUFACTURER(0x00080070),
    REFERRING_PHYSICIAN(0x00080090),
    CODE_VALUE(0x00080100),
    CODE_MEANING(0x00080104),
    TIME_ZONE(0x00080201),
    STUDY_DESCRIPTION(0x00081030),
    SERIES_DESCRIPTION(0x0008103E),
    MODEL(0x00081090),
    REFERENCED_IMAGE(0x00081140, true),
    REFERENCED_INSTANCE(0x00081155),
    ANATOMIC_REGION(0x00082218, true),
    ANATOMIC_STRUCTURE(0x00082228, true),
    /** Private, and so something else in the files of other writers. */
    EXPORT_NOTES(0x00091001),
    PATIENT_NAME(0x00100010),
    PATIENT_ID(0x00100020),
    PATIENT_ID_ISSUER(0x00100021),
    BIRTH_DATE(0x00100030),
    SEX(0x00100040),
    BODY_PART(0x00180015),
    SLICE_THICKNESS(0x00180050),
    SPACING_BETWEEN_SLICES(0x00180088),
    PROTOCOL_NAME(0x00181030),
    FRAME_ACQUISITION_DATE_TIME(0x00189074),
    STUDY_INSTANCE(0x0020000D),
    SERIES_INSTANCE(0x0020000E),
    STUDY_ID(0x00200010),
    INSTANCE_NUMBER(0x00200013),
    POSITION(0x00200032),
    ORIENTATION(0x00200037),
    LATERALITY(0x00200060),
    IMAGE_LATERALITY(0x00200062),
    STACK_ID(0x00209056),
    IN_STACK_POSITION(0x00209057),
    FRAME_ANATOMY(0x00209071, true),
    FRAME_LATERALITY(0x00209072),
    FRAME_CONTENT(0x00209111, true),
    PLANE_POSITION(0x00209113, true),
    PLANE_ORIENTATION(0x00209116, true),
    CONCATENATION(0x00209161),
    CONCATENATION_TOTAL(0x00209163),
    CONCATENATION_FRAME_OFFSET(0x00209228),
    RELATIVE_POSITION(0x0022001D, true),
    FRAME_LOCATION(0x00220031, true),
    REFERENCE_COORDINATES(0x00220032),
    PATH_KIND(0x00220039),
    SCAN_PATTERN(0x00221618, true),
    SAMPLES_PER_PIXEL(0x00280002),
    PHOTOMETRIC(0x00280004),
    PLANAR_CONFIGURATION(0x00280006),
    FRAMES(0x00280008),
    ROWS(0x00280010),
    COLUMNS(0x00280011),
    PIXEL_SPACING(0x00280030),
    BITS_ALLOCATED(0x00280100),
    BITS_STORED(0x00280101),
    PIXEL_REPRESENTATION(0x00280103),
    WINDOW_CENTRE(0x00281050),
    WINDOW_WIDTH(0x00281051),
    RESCALE_INTERCEPT(0x00281052),
    RESCALE_SLOPE(0x00281053),
    PIXEL_MEASURES(0x00289110, true),
    FRAME_WINDOW(0x00289132, true),
    VALUE_TRANSFORMATION(0x00289145, true),
    SHARED_GROUPS(0x52009229, true),
    PER_FRAME_GROUPS(0x52009230, true);

    private static final Map<Integer, Tag> BY_CODE =
            Arrays.stream(values()).collect(Collectors.toMap(tag -> tag.code, tag -> tag));

    private final int code;
    private final boolean sequence;

    Tag(int code) {
        this(code, false);
    }

    Tag(int code, boolean sequence) {
        this.code = code;
        this.sequence = sequence;
    }

    static @Nullable Tag of(int code) {
        return BY_CODE.get(code);
    }

    /** Returns the group in the high 16 bits, and the element in the low ones. */
    int code() {
        return code;
    }

    /** Implicit encoding does not say which attributes are sequences. */
    boolean isSequence() {
        return sequence;
    }
}
