package org.octgrader.io.decode;

import java.time.DateTimeException;
import java.time.Duration;
import java.time.LocalDate;
import java.time.ZoneOffset;
import java.util.Arrays;
import java.util.Locale;
import org.jspecify.annotations.Nullable;
import org.octgrader.scan.AcquisitionTime;
import org.octgrader.scan.BScan;
import org.octgrader.scan.Boundary;
import org.octgrader.scan.Distance;
import org.octgrader.scan.Laterality;
import org.octgrader.scan.Patient;

/** Turns what a file states into values. Nonsense, as anonymisers and damage leave it, becomes unknown. */
public final class Stated {
    private static final int FIRST_BIRTH_YEAR = 1880;
    private static final int FIRST_SCAN_YEAR = 1990;
    private static final int LAST_YEAR = 2200;

    private Stated() {}

    public static Distance distance(double millimetres, Distance.Origin origin) {
        return millimetres > 0 && Double.isFinite(millimetres)
                ? Distance.ofMillimetres(millimetres, origin)
                : Distance.UNKNOWN;
    }

    /** Returns the first distance that is known. */
    public static Distance firstKnown(Distance... distances) {
        return Arrays.stream(distances)
                .filter(distance -> distance.millimetres().isPresent())
                .findFirst()
                .orElse(Distance.UNKNOWN);
    }

    public static @Nullable Laterality eye(String code) {
        return switch (code.strip().toUpperCase(Locale.ROOT)) {
            case "R", "OD" -> Laterality.OD;
            case "L", "OS" -> Laterality.OS;
            default -> null;
        };
    }

    /** Returns the eye where a file name has exactly one of the whole tokens OD and OS. */
    public static @Nullable Laterality eyeInName(String fileName) {
        boolean right = fileName.contains("_OD_");
        boolean left = fileName.contains("_OS_");
        return right == left ? null : right ? Laterality.OD : Laterality.OS;
    }

    public static Patient.@Nullable Sex sex(String code) {
        return switch (code) {
            case "F" -> Patient.Sex.FEMALE;
            case "M" -> Patient.Sex.MALE;
            default -> null;
        };
    }

    public static @Nullable LocalDate date(int year, int month, int day) {
        try {
            return year < FIRST_BIRTH_YEAR || year > LAST_YEAR ? null : LocalDate.of(year, month, day);
        } catch (DateTimeException e) {
            return null;
        }
    }

    public static @Nullable AcquisitionTime time(
            @Nullable LocalDate date, int hour, int minute, double seconds, @Nullable ZoneOffset offset) {
        boolean valid = hour >= 0 && hour < 24 && minute >= 0 && minute < 60 && seconds >= 0 && seconds < 61;
        if (date == null || date.getYear() < FIRST_SCAN_YEAR || !valid) {
            return null;
        }
        return AcquisitionTime.of(
                date.atTime(hour, minute).plus(Duration.ofMillis(Math.round(seconds * 1000))), offset);
    }

    /** Returns the offset of a clock that is some minutes ahead of UTC. */
    public static @Nullable ZoneOffset offset(double minutes) {
        return Math.abs(minutes) <= 18 * 60 ? ZoneOffset.ofTotalSeconds(60 * (int) minutes) : null;
    }

    /** Returns NaN for text that is no number. */
    public static double number(String text) {
        try {
            return Double.parseDouble(text);
        } catch (NumberFormatException e) {
            return Double.NaN;
        }
    }

    /** Adds a boundary unless it is missing throughout. Rows that are nowhere near a B-scan, such as 3e38, are missing. */
    public static void addBoundary(BScan.Builder bScan, String name, String vendorId, float[] rows) {
        boolean any = false;
        for (int x = 0; x < rows.length; x++) {
            if (Math.abs(rows[x]) < 1e6) {
                any = true;
            } else {
                rows[x] = Float.NaN;
            }
        }
        if (any) {
            bScan.boundary(Boundary.copyOf(name, vendorId, rows));
        }
    }
}
