package org.octgrader.io.heidelberg;

import java.time.Duration;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.ZoneOffset;
import java.util.List;
import java.util.Locale;
import org.jspecify.annotations.Nullable;
import org.octgrader.io.decode.Fields;
import org.octgrader.io.decode.SeriesPlan;
import org.octgrader.io.decode.Stated;
import org.octgrader.scan.AcquisitionTime;
import org.octgrader.scan.BScan;
import org.octgrader.scan.ScanRegion;
import org.octgrader.scan.Vendor;

/** What the three Heidelberg formats have in common. */
final class Spectralis {
    private static final List<String> BOUNDARY_SLOTS = List.of(
            "ILM", "BM", "RNFL", "GCL", "IPL", "INL", "OPL", "ONL", "ELM", "IOS", "OPT", "CHO", "VIT", "ANT", "PR1",
            "PR2", "RPE", "IPL+", "IPL-");
    private static final LocalDateTime FILETIME_EPOCH = LocalDateTime.of(1601, 1, 1, 0, 0);
    private static final LocalDate OLE_EPOCH = LocalDate.of(1899, 12, 30);

    private Spectralis() {}

    static void describeDevice(SeriesPlan plan, String model) {
        plan.details().vendor(Vendor.HEIDELBERG).device(model.isBlank() ? "Spectralis" : model);
    }

    static void addBoundary(BScan.Builder bScan, long slot, float[] rows) {
        String id = "slot " + slot;
        Stated.addBoundary(bScan, slot < BOUNDARY_SLOTS.size() ? BOUNDARY_SLOTS.get((int) slot) : id, id, rows);
    }

    /** Returns the region for the name of an examined structure. "Retina" is not always the macula. */
    static @Nullable ScanRegion region(String structure) {
        return switch (structure.toLowerCase(Locale.ROOT)) {
            case "onh" -> ScanRegion.OPTIC_DISC;
            case "cornea", "sclera", "angle", "anterior segment", "anterior chamber" -> ScanRegion.ANTERIOR_SEGMENT;
            default -> null;
        };
    }

    /** Returns the focus, or NaN where no eye could need it. */
    static double focus(double dioptres) {
        return Math.abs(dioptres) < 40 ? dioptres : Double.NaN;
    }

    /** Returns the quality in dB, or NaN for the invalid marker. */
    static double quality(double decibels) {
        return Math.abs(decibels) < 1000 ? decibels : Double.NaN;
    }

    /** Reads a count of 100 ns since 1601 in UTC, to the millisecond. */
    static @Nullable AcquisitionTime fileTime(Fields record, int offset) {
        if (!record.has(offset, 8)) {
            return null;
        }
        LocalDateTime utc = FILETIME_EPOCH.plus(Duration.ofMillis(record.i64(offset) / 10_000));
        LocalDate date = Stated.date(utc.getYear(), utc.getMonthValue(), utc.getDayOfMonth());
        return Stated.time(date, utc.getHour(), utc.getMinute(), utc.getSecond() + utc.getNano() / 1e9, ZoneOffset.UTC);
    }

    /** Reads days since 1899-12-30. Day 0 is what anonymisers leave. */
    static @Nullable LocalDate oleDate(double days) {
        if (!(Math.abs(days) >= 1 && Math.abs(days) < 1e6)) {
            return null;
        }
        LocalDate date = OLE_EPOCH.plusDays((long) days);
        return Stated.date(date.getYear(), date.getMonthValue(), date.getDayOfMonth());
    }

    static @Nullable AcquisitionTime oleTime(double days) {
        int seconds = (int) Math.min(86_399, Math.round(Math.abs(days % 1) * 86_400));
        return Stated.time(oleDate(days), seconds / 3600, seconds / 60 % 60, seconds % 60, null);
    }
}
