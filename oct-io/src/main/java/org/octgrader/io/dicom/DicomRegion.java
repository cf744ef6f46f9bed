package org.octgrader.io.dicom;

import java.util.List;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.octgrader.scan.ScanRegion;

/** Finds the part of the eye that a DICOM series was aimed at. */
final class DicomRegion {
    // CID 4207, 4209 and 4211 of PS3.16, each SNOMED CT code with the older SNOMED RT code that many files still have.
    private static final Set<String> MACULA = Set.of("67046006", "T-AA621", "111900", "111903");
    private static final Set<String> OPTIC_DISC = Set.of("81016008", "T-AA630", "111901");
    private static final Set<String> FRONT_OF_THE_EYE = Set.of(("31636006 T-AA050 29534007 T-AA400 29445007 T-AA860"
                    + " 28726007 T-AA200 65431007 T-AA260 15775008 T-AA220 41296002 T-AA500 78076003 T-AA700"
                    + " 18619003 T-AA110 80243003 T-AA810 62736007 T-AA830 38934000 T-AA820 43045000 T-AA862"
                    + " 13561001 T-AA910 3954005 T-AA940")
            .split(" "));

    private static final Pattern NAMES_MACULA = Pattern.compile("(?i)macul|fove|wide");
    private static final Pattern NAMES_DISC =
            Pattern.compile("(?i)optic ?nerve|peripapillary|(?<![a-z])(onh|rnfl|(optic)?dis[ck])(?![a-z])");
    private static final Pattern NAMES_FRONT = Pattern.compile("(?i)cornea|anterior|pachymetry");

    private DicomRegion() {}

    /** Returns null where the file says no more than "eye" or "retina". A code outranks a name. */
    static @Nullable ScanRegion of(DicomFrame frame) {
        DataSet attributes = frame.file().attributes();
        List<DataSet> codes = Stream.of(attributes, frame.holder(Tag.FRAME_ANATOMY, Tag.ANATOMIC_REGION))
                .flatMap(holder -> Stream.of(Tag.ANATOMIC_REGION, Tag.ANATOMIC_STRUCTURE, Tag.RELATIVE_POSITION)
                        .flatMap(tag -> holder.items(tag).stream()))
                .toList();
        List<String> values =
                codes.stream().map(code -> code.text(Tag.CODE_VALUE)).toList();
        if (values.stream().anyMatch(FRONT_OF_THE_EYE::contains)) {
            return ScanRegion.ANTERIOR_SEGMENT;
        } else if (values.stream().anyMatch(MACULA::contains)) {
            return ScanRegion.MACULA;
        } else if (values.stream().anyMatch(OPTIC_DISC::contains)) {
            return ScanRegion.OPTIC_DISC;
        }
        // Converters code every scan as "retina", and pass on the name that the device gave it.
        String names = Stream.concat(
                        codes.stream().map(code -> code.text(Tag.CODE_MEANING)),
                        Stream.of(Tag.BODY_PART, Tag.PROTOCOL_NAME, Tag.SERIES_DESCRIPTION)
                                .map(attributes::text))
                .collect(Collectors.joining(";"));
        if (NAMES_MACULA.matcher(names).find()) {
            return null;
        } else if (NAMES_FRONT.matcher(names).find()) {
            return ScanRegion.ANTERIOR_SEGMENT;
        }
        return NAMES_DISC.matcher(names).find() ? ScanRegion.OPTIC_DISC : null;
    }
}
