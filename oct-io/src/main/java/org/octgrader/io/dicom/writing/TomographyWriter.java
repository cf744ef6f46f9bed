package org.octgrader.io.dicom.writing;

import java.io.IOException;
import java.io.OutputStream;
import java.util.List;
import org.octgrader.errors.UnsupportedInputException;
import org.octgrader.io.decode.ExportNotes;
import org.octgrader.scan.BScan;
import org.octgrader.scan.DicomStudy;
import org.octgrader.scan.GreyImage;
import org.octgrader.scan.Laterality;
import org.octgrader.scan.OctVolume;
import org.octgrader.scan.Vendor;

/** Writes a volume as Ophthalmic Tomography (PS3.3 A.52), and its localizer as Ophthalmic Photography (A.41). */
public final class TomographyWriter {
    private static final String STORAGE = "1.2.840.10008.5.1.4.1.1.77.1.5.";
    private static final String UNKNOWN = "Unknown";

    private final OctVolume volume;
    private final Study study;
    private final String eye;
    private final DicomStudy.Instance tomography = new DicomStudy.Instance(STORAGE + "4", Uids.random());
    private final DicomStudy.Instance photograph = new DicomStudy.Instance(STORAGE + "1", Uids.random());
    private final String frameOfReference = Uids.random();
    private final String clock = Uids.random();

    /** Refuses a volume whose eye is unknown, which this kind of DICOM has no way to say. */
    public TomographyWriter(OctVolume volume, Study study) {
        this.volume = volume;
        this.study = study;
        eye = volume.laterality()
                .map(side -> side == Laterality.OD ? "R" : "L")
                .orElseThrow(() -> new UnsupportedInputException(
                        "the volume",
                        "does not say which eye it is of, and DICOM must",
                        "State it with --eye, or OctVolume.assuming"));
    }

    public void writeVolume(OutputStream out) throws IOException {
        List<GreyImage> frames = volume.bScans().stream().map(BScan::image).toList();
        FrameGroups groups = new FrameGroups(volume, volume.localizer().isPresent() ? photograph : null);
        Item dimension = new Item().text(Attribute.DIMENSION_ORGANIZATION_UID, Uids.random());
        Item file = image("OPT", 1, "B-scans", frames)
                .text(Attribute.IMAGE_TYPE, "DERIVED\\SECONDARY")
                .text(Attribute.FRAME_OF_REFERENCE_UID, frameOfReference)
                .empty(Attribute.POSITION_REFERENCE_INDICATOR, Attribute.AXIAL_LENGTH_OF_THE_EYE)
                .numbers(Attribute.ACQUISITION_NUMBER, 1)
                // C.8.17.7 requires these three values, although the object is no concatenation.
                .numbers(Attribute.CONCATENATION_FRAME_OFFSET_NUMBER, 0)
                .numbers(Attribute.IN_CONCATENATION_NUMBER, 1)
                .numbers(Attribute.IN_CONCATENATION_TOTAL_NUMBER, 1)
                .code(Attribute.ACQUISITION_DEVICE_TYPE_CODE_SEQUENCE, Code.OCT_SCANNER)
                .text(Attribute.DETECTOR_TYPE, "INT")
                .sequence(Attribute.DIMENSION_ORGANIZATION_SEQUENCE, dimension)
                .sequence(
                        Attribute.DIMENSION_INDEX_SEQUENCE,
                        dimension
                                .pointer(Attribute.DIMENSION_INDEX_POINTER, Attribute.IN_STACK_POSITION_NUMBER)
                                .pointer(Attribute.FUNCTIONAL_GROUP_POINTER, Attribute.FRAME_CONTENT_SEQUENCE))
                .sequence(
                        Attribute.SHARED_FUNCTIONAL_GROUPS_SEQUENCE,
                        groups.shared(new Item()
                                .text(Attribute.FRAME_LATERALITY, eye)
                                .code(Attribute.ANATOMIC_REGION_SEQUENCE, region())))
                .sequence(Attribute.PER_FRAME_FUNCTIONAL_GROUPS_SEQUENCE, groups.perFrame())
                .text(Attribute.PRIVATE_CREATOR, "OctGrader")
                .text(Attribute.PRIVATE_EXPORT_NOTES, ExportNotes.of(volume));
        volume.pattern()
                .ifPresent(pattern -> file.code(
                        Attribute.SCAN_PATTERN_TYPE_CODE_SEQUENCE,
                        switch (pattern) {
                            case RASTER -> Code.RASTER;
                            case LINE -> Code.LINE;
                            case RADIAL -> Code.RADIAL;
                            case CIRCLE -> Code.CIRCLE;
                        }));
        file.writeFile(tomography, frames, out);
    }

    public void writeLocalizer(OutputStream out) throws IOException {
        List<GreyImage> frames =
                List.of(volume.localizer().orElseThrow(() -> new IllegalStateException("The volume has no localizer")));
        Item file = image("OP", 2, "Localizer", frames)
                // A derived photograph would have to name the DICOM image that it came from.
                .text(Attribute.IMAGE_TYPE, "ORIGINAL\\PRIMARY")
                .empty(Attribute.PATIENT_ORIENTATION, Attribute.PATIENT_EYE_MOVEMENT_COMMANDED, Attribute.DETECTOR_TYPE)
                .empty(
                        Attribute.ILLUMINATION_TYPE_CODE_SEQUENCE,
                        Attribute.IMAGE_PATH_FILTER_TYPE_STACK_CODE_SEQUENCE,
                        Attribute.LENSES_CODE_SEQUENCE)
                .code(
                        Attribute.ACQUISITION_DEVICE_TYPE_CODE_SEQUENCE,
                        volume.vendor().orElse(null) == Vendor.TOPCON
                                ? Code.FUNDUS_CAMERA
                                : Code.SCANNING_LASER_OPHTHALMOSCOPE)
                .pointer(Attribute.FRAME_INCREMENT_POINTER, Attribute.FRAME_TIME)
                .numbers(Attribute.FRAME_TIME, 0);
        FrameGroups.localizerPixel(volume).ifPresent(side -> file.numbers(Attribute.PIXEL_SPACING, side, side));
        file.writeFile(photograph, frames, out);
    }

    /** Starts what both kinds of image have. The make and model are the scanner's, because a grade depends on them. */
    private Item image(String modality, int seriesNumber, String description, List<GreyImage> frames) {
        return study.newSeries(modality, 2 * volume.series() + seriesNumber, description)
                .text(Attribute.ACQUISITION_DATE_TIME, study.acquisitionDateTime())
                .text(Attribute.MANUFACTURER, volume.vendor().map(Vendor::name).orElse(UNKNOWN))
                .text(
                        Attribute.MANUFACTURER_MODEL_NAME,
                        volume.details().device().orElse(UNKNOWN))
                .text(Attribute.DEVICE_SERIAL_NUMBER, UNKNOWN)
                .text(Attribute.SOFTWARE_VERSIONS, "Exported by OctGrader")
                .text(Attribute.SYNCHRONIZATION_FRAME_OF_REFERENCE_UID, clock)
                .text(Attribute.SYNCHRONIZATION_TRIGGER, "NO TRIGGER")
                .text(Attribute.ACQUISITION_TIME_SYNCHRONIZED, "N")
                .text(Attribute.IMAGE_LATERALITY, eye)
                .code(Attribute.ANATOMIC_REGION_SEQUENCE, region())
                .empty(
                        Attribute.ACQUISITION_CONTEXT_SEQUENCE,
                        Attribute.HORIZONTAL_FIELD_OF_VIEW,
                        Attribute.REFRACTIVE_STATE_SEQUENCE,
                        Attribute.EMMETROPIC_MAGNIFICATION)
                .empty(
                        Attribute.INTRA_OCULAR_PRESSURE,
                        Attribute.PUPIL_DILATED,
                        Attribute.LIGHT_PATH_FILTER_TYPE_STACK_CODE_SEQUENCE)
                .numbers(Attribute.NUMBER_OF_FRAMES, frames.size())
                .numbers(Attribute.ROWS, frames.get(0).height())
                .numbers(Attribute.COLUMNS, frames.get(0).width())
                .numbers(Attribute.SAMPLES_PER_PIXEL, 1)
                .numbers(Attribute.BITS_ALLOCATED, 8)
                .numbers(Attribute.BITS_STORED, 8)
                .numbers(Attribute.HIGH_BIT, 7)
                .numbers(Attribute.PIXEL_REPRESENTATION, 0)
                .text(Attribute.PHOTOMETRIC_INTERPRETATION, "MONOCHROME2")
                .text(Attribute.PRESENTATION_LUT_SHAPE, "IDENTITY")
                .text(Attribute.LOSSY_IMAGE_COMPRESSION, "00")
                .text(Attribute.BURNED_IN_ANNOTATION, "NO");
    }

    private Code region() {
        return volume.details()
                .region()
                .map(region -> switch (region) {
                    case MACULA -> Code.FOVEA;
                    case OPTIC_DISC -> Code.OPTIC_NERVE_HEAD;
                    case ANTERIOR_SEGMENT -> Code.ANTERIOR_CHAMBER;
                })
                .orElse(Code.RETINA);
    }
}
