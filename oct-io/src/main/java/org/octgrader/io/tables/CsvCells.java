package org.octgrader.io.tables;

import java.io.IOException;
import java.math.BigDecimal;
import java.util.regex.Pattern;
import org.apache.commons.csv.CSVFormat;
import org.apache.commons.csv.CSVPrinter;

/** Writes cells that a spreadsheet shows as they are, and that {@link SheetReader} reads back. */
public final class CsvCells {
    // Text that already starts with apostrophes gets one more, so that reading can always take one off.
    private static final Pattern FORMULA = Pattern.compile("['\\s]*[=+\\-@]");
    private static final CSVFormat FORMAT =
            CSVFormat.RFC4180.builder().setRecordSeparator('\n').get();

    private CsvCells() {}

    /** Returns a printer of comma-separated rows. Closing it closes {@code out}. */
    public static CSVPrinter printer(Appendable out) throws IOException {
        return FORMAT.print(out);
    }

    /** Returns a text cell, with an apostrophe in front where a spreadsheet would run it as a formula. */
    public static String text(String text) {
        return FORMULA.matcher(text).lookingAt() ? "'" + text : text;
    }

    /** Returns a finite number in full, with a decimal point and no exponent. */
    public static String number(double value) {
        return BigDecimal.valueOf(value).stripTrailingZeros().toPlainString();
    }

    static String unguarded(String cell) {
        return cell.startsWith("'") && FORMULA.matcher(cell).lookingAt() ? cell.substring(1) : cell;
    }

    /** Strips white space, the no-break spaces of pasted text and the NULs of fixed-width exports included. */
    static String trimmed(String cell) {
        int start = 0;
        int end = cell.length();
        while (start < end && isSpace(cell.charAt(start))) {
            start++;
        }
        while (start < end && isSpace(cell.charAt(end - 1))) {
            end--;
        }
        return cell.substring(start, end);
    }

    private static boolean isSpace(char c) {
        return Character.isISOControl(c) || Character.isSpaceChar(c) || c == '\uFEFF' || c == '\u200B';
    }
}
