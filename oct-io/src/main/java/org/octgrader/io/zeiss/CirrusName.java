package org.octgrader.io.zeiss;

import java.time.LocalDate;
import java.util.Locale;
import java.util.Objects;
import java.util.function.IntUnaryOperator;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;
import org.octgrader.io.decode.Stated;
import org.octgrader.scan.AcquisitionTime;
import org.octgrader.scan.Laterality;
import org.octgrader.scan.ScanRegion;

/**
 * What the name of a Cirrus export says, as in {@code id_Macular Cube 512x128_1-2-2020_13-5-9_OD_sn45_cube_z.img}. It is
 * parsed from the right, because the id may hold underscores.
 *
 * @param scanType empty for a renamed file
 * @param prefix what the localizer shares with it
 */
record CirrusName(
        String patientId,
        String scanType,
        @Nullable AcquisitionTime time,
        @Nullable Laterality eye,
        String prefix,
        boolean crossScans) {
    private static final Pattern EXPORTED = Pattern.compile(
            "(?i)((?:(.*)_)?([^_]+)_(\\d{1,2})-(\\d{1,2})-(\\d{4})_(\\d{1,2})-(\\d{1,2})-(\\d{1,2})_(OD|OS)_sn\\d+)_(.*)\\.img");

    static CirrusName parse(String fileName) {
        Matcher name = EXPORTED.matcher(fileName);
        boolean crossScans = fileName.toLowerCase(Locale.ROOT).endsWith("hidef.img");
        if (!name.matches()) {
            return new CirrusName("", "", null, Stated.eyeInName(fileName), "", crossScans);
        }
        IntUnaryOperator number = group -> Integer.parseInt(name.group(group));
        LocalDate date = Stated.date(number.applyAsInt(6), number.applyAsInt(4), number.applyAsInt(5));
        return new CirrusName(
                Objects.requireNonNullElse(name.group(2), ""),
                name.group(3),
                Stated.time(date, number.applyAsInt(7), number.applyAsInt(8), number.applyAsInt(9), null),
                Stated.eye(name.group(10)),
                name.group(1),
                crossScans);
    }

    @Nullable
    ScanRegion region() {
        String type = scanType.toLowerCase(Locale.ROOT);
        if (type.contains("anterior")) {
            return ScanRegion.ANTERIOR_SEGMENT;
        }
        return type.contains("optic disc")
                ? ScanRegion.OPTIC_DISC
                : type.contains("macular") ? ScanRegion.MACULA : null;
    }

    @Override
    public String toString() {
        return "CirrusName[" + scanType + "]";
    }
}
