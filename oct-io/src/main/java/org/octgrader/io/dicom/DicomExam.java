package org.octgrader.io.dicom;

import java.time.LocalDate;
import java.time.ZoneOffset;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import java.util.Objects;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.octgrader.io.decode.Stated;
import org.octgrader.scan.AcquisitionTime;
import org.octgrader.scan.DicomStudy;
import org.octgrader.scan.Laterality;
import org.octgrader.scan.Patient;
import org.octgrader.scan.ScanDetails;
import org.octgrader.scan.Vendor;

/** Eye, region, time, device and patient of a DICOM series. */
final class DicomExam {
    private static final Pattern DATE_TIME =
            Pattern.compile("(\\d{4})(\\d\\d)(\\d\\d)(\\d\\d)?(\\d\\d)?(\\d\\d(?:\\.\\d+)?)?([+-]\\d{4})?");

    private static final List<Tag> OF_THE_STUDY = List.of(
            Tag.PATIENT_NAME,
            Tag.PATIENT_ID,
            Tag.PATIENT_ID_ISSUER,
            Tag.BIRTH_DATE,
            Tag.SEX,
            Tag.STUDY_DATE,
            Tag.STUDY_TIME,
            Tag.STUDY_ID,
            Tag.STUDY_DESCRIPTION,
            Tag.REFERRING_PHYSICIAN);

    private DicomExam() {}

    /** Takes the first frame of a series, and all its files. */
    static void describe(ScanDetails.Builder details, DicomFrame frame, List<DicomFile> files) {
        DataSet attributes = frame.file().attributes();
        // A name has up to three spellings: alphabetic, ideographic and phonetic. Any may be empty.
        String[] name = Stream.of(attributes.typedText(Tag.PATIENT_NAME).split("="))
                .filter(spelling -> !spelling.replace('^', ' ').isBlank())
                .findFirst()
                .orElse("")
                .split("\\^", -1);
        details.laterality(eye(frame).orElse(null))
                .region(DicomRegion.of(frame))
                .vendor(vendor(attributes))
                .device(attributes.typedText(Tag.MODEL).replaceFirst("(?i)^unknown$", ""))
                .acquisitionTime(time(frame))
                .patient(Patient.of(
                                attributes.typedText(Tag.PATIENT_ID),
                                name.length > 1 ? name[1] : "",
                                name[0],
                                date(DATE_TIME.matcher(attributes.text(Tag.BIRTH_DATE))),
                                Stated.sex(attributes.text(Tag.SEX)))
                        .inStudy(study(attributes, files)));
    }

    private static @Nullable DicomStudy study(DataSet attributes, List<DicomFile> files) {
        if (attributes.text(Tag.STUDY_INSTANCE).isEmpty()) {
            return null;
        }
        return new DicomStudy(
                attributes.text(Tag.STUDY_INSTANCE),
                attributes.typedText(Tag.ACCESSION_NUMBER),
                attributes.text(Tag.SERIES_INSTANCE),
                files.stream()
                        .map(DicomFile::attributes)
                        .map(file -> new DicomStudy.Instance(file.text(Tag.SOP_CLASS), file.text(Tag.SOP_INSTANCE)))
                        .distinct()
                        .toList(),
                OF_THE_STUDY.stream()
                        .filter(attributes::has)
                        .collect(Collectors.toMap(Tag::code, attributes::typedText)));
    }

    static Optional<Laterality> eye(DicomFrame frame) {
        DataSet attributes = frame.file().attributes();
        return Stream.of(
                        attributes.text(Tag.IMAGE_LATERALITY),
                        frame.holder(Tag.FRAME_ANATOMY, Tag.FRAME_LATERALITY).text(Tag.FRAME_LATERALITY),
                        attributes.text(Tag.LATERALITY))
                .flatMap(code -> Stream.ofNullable(Stated.eye(code)))
                .findFirst();
    }

    static @Nullable Vendor vendor(DataSet attributes) {
        String maker =
                attributes.text(Tag.MANUFACTURER).toUpperCase(Locale.ROOT).replace("LEICA", "BIOPTIGEN");
        return maker.isEmpty() || maker.equals("UNKNOWN")
                ? null
                : Arrays.stream(Vendor.values())
                        .filter(vendor -> maker.contains(vendor.name()))
                        .findFirst()
                        .orElse(Vendor.OTHER);
    }

    /** Returns the code of the scan pattern, from CID 4272, or nothing. */
    static String patternCode(DataSet attributes) {
        return attributes.item(Tag.SCAN_PATTERN, 0).text(Tag.CODE_VALUE);
    }

    private static @Nullable AcquisitionTime time(DicomFrame frame) {
        DataSet attributes = frame.file().attributes();
        // The content date of a converted file is the day of its conversion.
        boolean converted = attributes.text(Tag.IMAGE_TYPE).matches("(?s).*(DERIVED|SECONDARY).*")
                || frame.file().isCapture();
        return Stream.of(
                        attributes.text(Tag.ACQUISITION_DATE_TIME),
                        attributes.text(Tag.ACQUISITION_DATE) + attributes.text(Tag.ACQUISITION_TIME),
                        frame.holder(Tag.FRAME_CONTENT, Tag.FRAME_ACQUISITION_DATE_TIME)
                                .text(Tag.FRAME_ACQUISITION_DATE_TIME),
                        attributes.text(Tag.STUDY_DATE) + attributes.text(Tag.STUDY_TIME),
                        converted ? "" : attributes.text(Tag.CONTENT_DATE) + attributes.text(Tag.CONTENT_TIME))
                .flatMap(text -> Stream.ofNullable(time(DATE_TIME.matcher(text), attributes.text(Tag.TIME_ZONE))))
                .findFirst()
                .orElse(null);
    }

    private static @Nullable AcquisitionTime time(Matcher text, String fileZone) {
        LocalDate date = date(text);
        if (date == null) {
            return null;
        }
        double zone = Stated.number(Objects.requireNonNullElse(text.group(7), fileZone));
        ZoneOffset offset = Stated.offset(60.0 * (int) (zone / 100) + zone % 100);
        return Stated.time(date, (int) part(text, 4), (int) part(text, 5), part(text, 6), offset);
    }

    private static @Nullable LocalDate date(Matcher text) {
        return text.matches() ? Stated.date((int) part(text, 1), (int) part(text, 2), (int) part(text, 3)) : null;
    }

    private static double part(Matcher text, int group) {
        return Stated.number(Objects.requireNonNullElse(text.group(group), "0"));
    }
}
