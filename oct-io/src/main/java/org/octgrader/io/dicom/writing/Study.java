package org.octgrader.io.dicom.writing;

import java.time.LocalDateTime;
import java.time.ZoneId;
import java.time.format.DateTimeFormatter;
import java.util.EnumMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import org.octgrader.scan.AcquisitionTime;
import org.octgrader.scan.DicomStudy;
import org.octgrader.scan.OctVolume;
import org.octgrader.scan.Patient;

/** The patient and the study under which the objects that are written for one volume are filed. Immutable. */
public final class Study {
    private static final DateTimeFormatter DATE = DateTimeFormatter.BASIC_ISO_DATE;
    private static final DateTimeFormatter TIME = DateTimeFormatter.ofPattern("HHmmss", Locale.ROOT);
    private static final List<Attribute> REPEATED = List.of(
            Attribute.PATIENT_NAME,
            Attribute.PATIENT_ID,
            Attribute.ISSUER_OF_PATIENT_ID,
            Attribute.PATIENT_BIRTH_DATE,
            Attribute.PATIENT_SEX,
            Attribute.STUDY_DATE,
            Attribute.STUDY_TIME,
            Attribute.STUDY_ID,
            Attribute.STUDY_DESCRIPTION,
            Attribute.REFERRING_PHYSICIAN_NAME);
    // An anonymiser may leave anything in these, and an archive may refuse an object that repeats it.
    private static final Map<String, String> VALID =
            Map.of("DA", "\\d{8}", "TM", "(\\d\\d){1,3}(\\.\\d{1,6})?", "CS", "[MFO]");
    // An image must have a date of acquisition. This one is plainly none, and is read back as unknown.
    private static final String NO_DATE = "19000101000000";

    private final String uid;
    private final Map<Attribute, String> attributes;
    private final @Nullable AcquisitionTime time;

    private Study(String uid, Map<Attribute, String> attributes, @Nullable AcquisitionTime time) {
        this.uid = uid;
        this.attributes = attributes;
        this.time = time;
    }

    /** Returns a new study that tells nothing of the patient, or of when they were scanned. */
    public static Study anonymous() {
        return new Study(Uids.random(), Map.of(), null);
    }

    /** Returns the study that a volume came from as DICOM, or else a new one for its patient and day. */
    public static Study identified(OctVolume volume) {
        AcquisitionTime time = volume.acquisitionTime().orElse(null);
        Map<Attribute, String> attributes = new EnumMap<>(Attribute.class);
        Optional<DicomStudy> source = sourceOf(volume);
        if (source.isPresent()) {
            for (Attribute attribute : REPEATED) {
                String value = source.get().attributes().get(attribute.tag);
                if (value != null && value.matches(VALID.getOrDefault(attribute.form, "(?s).*"))) {
                    attributes.put(attribute, value);
                }
            }
            attributes.put(Attribute.ACCESSION_NUMBER, source.get().accessionNumber());
            return new Study(source.get().studyUid(), attributes, time);
        }
        Patient patient = volume.details().patient().orElse(Patient.withId(""));
        attributes.put(Attribute.PATIENT_NAME, namePart(patient.familyName()) + "^" + namePart(patient.givenName()));
        patient.id().ifPresent(id -> attributes.put(Attribute.PATIENT_ID, id));
        patient.birthDate().ifPresent(date -> attributes.put(Attribute.PATIENT_BIRTH_DATE, DATE.format(date)));
        patient.sex().ifPresent(sex -> attributes.put(Attribute.PATIENT_SEX, sex == Patient.Sex.FEMALE ? "F" : "M"));
        if (time != null) {
            attributes.put(Attribute.STUDY_DATE, DATE.format(time.date()));
        }
        // Both eyes of a visit, and the reports on them, then meet in one study whenever they are written.
        boolean knownVisit = patient.id().isPresent() && time != null;
        return new Study(knownVisit ? Uids.of(attributes.toString()) : Uids.random(), attributes, time);
    }

    /** Returns the DICOM study that a volume came from. */
    public static Optional<DicomStudy> sourceOf(OctVolume volume) {
        return volume.details().patient().flatMap(Patient::study).filter(study -> Uids.isUsable(study.studyUid()));
    }

    private static String namePart(Optional<String> name) {
        return name.orElse("").replaceAll("[\\^=]", " ");
    }

    /** Starts the only object of a new series in this study. */
    Item newSeries(String modality, int seriesNumber, String description) {
        LocalDateTime now = LocalDateTime.now(ZoneId.systemDefault());
        Item item = new Item()
                .empty(
                        Attribute.PATIENT_NAME,
                        Attribute.PATIENT_ID,
                        Attribute.PATIENT_BIRTH_DATE,
                        Attribute.PATIENT_SEX)
                .empty(
                        Attribute.STUDY_DATE,
                        Attribute.STUDY_TIME,
                        Attribute.STUDY_ID,
                        Attribute.ACCESSION_NUMBER,
                        Attribute.REFERRING_PHYSICIAN_NAME)
                .text(Attribute.STUDY_INSTANCE_UID, uid)
                .text(Attribute.MODALITY, modality)
                .text(Attribute.SERIES_INSTANCE_UID, Uids.random())
                .text(Attribute.SERIES_DESCRIPTION, description)
                .numbers(Attribute.SERIES_NUMBER, seriesNumber)
                .numbers(Attribute.INSTANCE_NUMBER, 1)
                .text(Attribute.CONTENT_DATE, DATE.format(now.toLocalDate()))
                .text(Attribute.CONTENT_TIME, TIME.format(now));
        attributes.forEach(item::text);
        return item;
    }

    String acquisitionDateTime() {
        return time == null
                ? NO_DATE
                : DateTimeFormatter.ofPattern("uuuuMMddHHmmss.SSS", Locale.ROOT).format(time.dateTime())
                        + time.offset()
                                .map(DateTimeFormatter.ofPattern("xx", Locale.ROOT)::format)
                                .orElse("");
    }
}
