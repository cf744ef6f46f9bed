package org.octgrader.io.dicom;

import java.time.LocalDate;
import java.time.ZoneOffset;
import java.util.Arrays;
import java.util.Locale;
import java.util.Objects;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.octgrader.io.decode.Stated;
import org.octgrader.scan.AcquisitionTime;
import org.octgrader.scan.Laterality;
import org.octgrader.scan.Patient;
import org.octgrader.scan.ScanDetails;
import org.octgrader.scan.ScanPattern;
import org.octgrader.scan.Vendor;

/** Eye, time, device and patient of a DICOM series. */
final class DicomExam {
    private static final Pattern DATE_TIME =
            Pattern.compile("(\\d{4})(\\d\\d)(\\d\\d)(\\d\\d)?(\\d\\d)?(\\d\\d(?:\\.\\d+)?)?([+-]\\d{4})?");

    private DicomExam() {}

    static void describe(ScanDetails.Builder details, DicomFrame frame) {
        DataSet attributes = frame.file().attributes();
        String[] name = attributes.text(Tag.PATIENT_NAME).split("[\\^=]", -1);
        details.laterality(eye(frame).orElse(null))
                .vendor(vendor(attributes))
                .device(attributes.text(Tag.MODEL))
                .acquisitionTime(time(attributes))
                .patient(Patient.of(
                        attributes.text(Tag.PATIENT_ID),
                        name.length > 1 ? name[1] : "",
                        name[0],
                        date(DATE_TIME.matcher(attributes.text(Tag.BIRTH_DATE))),
                        Stated.sex(attributes.text(Tag.SEX))));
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
        return maker.isEmpty()
                ? null
                : Arrays.stream(Vendor.values())
                        .filter(vendor -> maker.contains(vendor.name()))
                        .findFirst()
                        .orElse(Vendor.OTHER);
    }

    static @Nullable ScanPattern pattern(DataSet attributes) {
        return switch (attributes.item(Tag.SCAN_PATTERN, 0).text(Tag.CODE_VALUE)) {
            case "128279", "128280" -> ScanPattern.RASTER;
            case "128281" -> ScanPattern.LINE;
            case "128282", "128283" -> ScanPattern.RADIAL;
            case "128284", "128285" -> ScanPattern.CIRCLE;
            default -> null;
        };
    }

    private static @Nullable AcquisitionTime time(DataSet attributes) {
        return Stream.of(
                        attributes.text(Tag.ACQUISITION_DATE_TIME),
                        attributes.text(Tag.ACQUISITION_DATE) + attributes.text(Tag.ACQUISITION_TIME),
                        attributes.text(Tag.CONTENT_DATE) + attributes.text(Tag.CONTENT_TIME),
                        attributes.text(Tag.STUDY_DATE) + attributes.text(Tag.STUDY_TIME))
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
