package org.octgrader.cohort.archive;

import java.time.DateTimeException;
import java.time.LocalDate;
import java.time.format.DateTimeFormatter;
import java.time.format.DateTimeFormatterBuilder;
import java.time.format.ResolverStyle;
import java.util.Locale;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.octgrader.io.tables.SheetReader;
import org.octgrader.io.tables.SheetRow;

/**
 * Reads a column of dates. Whether 01/02/2024 is in January follows from the column's other dates, and is never guessed.
 * An error does not quote the date, which is a patient detail.
 */
final class ManifestDates {
    private static final String REMEDY = "Write dates as YYYY-MM-DD, or leave them empty";
    private static final Pattern TIME = Pattern.compile("(?:T|,? )\\d{1,2}:\\d\\d.*");
    private static final Pattern YEAR_FIRST = Pattern.compile("(\\d{4})[-/.](\\d\\d?)[-/.](\\d\\d?)");
    private static final Pattern COMPACT = Pattern.compile("((?:19|20)\\d\\d)(\\d\\d)(\\d\\d)");
    private static final Pattern YEAR_LAST = Pattern.compile("(\\d\\d?)([-/.])(\\d\\d?)\\2(\\d{4})");
    private static final DateTimeFormatter MONTH_NAMED = new DateTimeFormatterBuilder()
            .parseCaseInsensitive()
            .appendPattern("[d MMMM uuuu][d MMM uuuu][MMMM d uuuu][MMM d uuuu]")
            .toFormatter(Locale.ENGLISH)
            .withResolverStyle(ResolverStyle.STRICT);

    private final int column;
    private boolean dayFirst;
    private boolean monthFirst;

    private ManifestDates(int column) {
        this.column = column;
    }

    static ManifestDates of(SheetReader sheet, int column) {
        ManifestDates dates = new ManifestDates(column);
        sheet.rows(dates::learnOrder);
        return dates;
    }

    Optional<LocalDate> read(SheetRow row) {
        try {
            return day(row).map(text -> parse(text, row));
        } catch (DateTimeException e) {
            throw row.error("has a date that is not a day with a four-digit year", REMEDY);
        }
    }

    private boolean learnOrder(SheetRow row) {
        Matcher date = YEAR_LAST.matcher(day(row).orElse(""));
        if (date.matches()) {
            dayFirst |= number(date, 1) > 12;
            monthFirst |= number(date, 3) > 12;
            if (dayFirst && monthFirst) {
                throw row.error("puts day and month in another order than the rows above it", REMEDY);
            }
        }
        return true;
    }

    private LocalDate parse(String text, SheetRow row) {
        Matcher date = YEAR_FIRST.matcher(text);
        if (date.matches() || date.usePattern(COMPACT).matches()) {
            return LocalDate.of(number(date, 1), number(date, 2), number(date, 3));
        }
        if (!date.usePattern(YEAR_LAST).matches()) {
            return LocalDate.parse(text.replaceAll("[-.,\\h]+", " "), MONTH_NAMED);
        }
        // Wherever dates are written with full stops, the day comes first.
        if (!dayFirst && !monthFirst && !date.group(2).equals(".") && number(date, 1) != number(date, 3)) {
            throw row.error("has a date that could be day first or month first", REMEDY);
        }
        return LocalDate.of(number(date, 4), number(date, monthFirst ? 1 : 3), number(date, monthFirst ? 3 : 1));
    }

    private Optional<String> day(SheetRow row) {
        return row.identifier(column)
                .filter(text -> !text.equalsIgnoreCase("unknown"))
                .map(text -> TIME.matcher(text).replaceFirst(""));
    }

    private static int number(Matcher date, int group) {
        return Integer.parseInt(date.group(group));
    }
}
