package org.octgrader.io.tables;

import java.text.Normalizer;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.OptionalDouble;
import java.util.OptionalInt;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.octgrader.errors.MalformedInputException;

/** One row of a sheet, whose cells are read by the indices of its {@link SheetHeader}. Immutable. */
public final class SheetRow {
    private static final Set<String> MISSING = Set.of("", "na", "n/a", "#n/a", "<na>", "nan", "null", "-", "?");
    private static final Set<String> YES = Set.of("1", "true", "yes", "y", "present");
    private static final Set<String> NO = Set.of("0", "false", "no", "n", "absent");
    private static final Set<String> UNKNOWN =
            Set.of("unknown", "not assessed", "ungradable", "can't grade", "can\u2019t grade", "cannot grade");
    // Three digits after the mark could be thousands, so "1.000" is no index.
    private static final Pattern INDEX = Pattern.compile("\\+?(\\d{1,9})(?:[.,]00?)?");
    private static final Pattern DECIMAL =
            Pattern.compile("(\\+?(?:\\d+(?:[.,]\\d*)?|[.,]\\d+)(?:e[+-]?\\d+)?)\\h*(%?)");
    private static final int LONGEST_QUOTE = 16;

    private final SheetHeader header;
    private final int line;
    private final List<String> cells;

    SheetRow(SheetHeader header, int line, List<String> cells) {
        this.header = header;
        this.line = line;
        this.cells = cells;
    }

    /** Returns the line of the file on which the row starts, from 1. */
    public int line() {
        return line;
    }

    /** Returns a cell without surrounding space or formula guard. */
    public String text(int column) {
        return column == SheetHeader.ABSENT ? "" : CsvCells.unguarded(cells.get(column));
    }

    /** Returns a cell that names someone, in the one form of each letter, whichever keyboard typed it. */
    public String name(int column) {
        return Normalizer.normalize(text(column), Normalizer.Form.NFKC);
    }

    /** Returns a name, or nothing where it is empty or marked as missing (NA, NULL and the like). */
    public Optional<String> identifier(int column) {
        return MISSING.contains(lowerCase(column)) ? Optional.empty() : Optional.of(name(column));
    }

    /** Returns a whole number of 0 or more, or nothing where the cell is missing. */
    public OptionalInt index(int column) {
        String cell = lowerCase(column);
        if (MISSING.contains(cell)) {
            return OptionalInt.empty();
        }
        if (cell.length() <= 9 && isDigits(cell, 0)) {
            return OptionalInt.of(Integer.parseInt(cell));
        }
        Matcher number = INDEX.matcher(cell);
        if (!number.matches()) {
            throw badCell(column, "Write a whole number of 0 or more");
        }
        return OptionalInt.of(Integer.parseInt(number.group(1)));
    }

    /** Returns yes or no, or nothing where the cell is missing. */
    public Optional<Boolean> flag(int column) {
        double value = fraction(column, "Write true or false").orElse(Double.NaN);
        if (value > 0 && value < 1) {
            throw badCell(column, "Write true or false");
        }
        return Double.isNaN(value) ? Optional.empty() : Optional.of(value == 1);
    }

    /** Returns a grade or a probability, from 0 to 1, or nothing where it is unknown. */
    public OptionalDouble fraction(int column) {
        return fraction(column, "Write 1, 0, 0.5 for possible or a probability, or leave it empty for unknown");
    }

    OptionalDouble fraction(int column, String remedy) {
        String plain = text(column);
        // Nearly every cell is one of these, and tables run to millions of cells.
        if (plain.equals("0") || plain.equals("1")) {
            return OptionalDouble.of(plain.charAt(0) - '0');
        }
        if (plain.startsWith("0.") && isDigits(plain, 2)) {
            return OptionalDouble.of(Double.parseDouble(plain));
        }
        String cell = lowerCase(column);
        if (YES.contains(cell) || NO.contains(cell)) {
            return OptionalDouble.of(YES.contains(cell) ? 1 : 0);
        }
        if (MISSING.contains(cell) || UNKNOWN.contains(cell)) {
            return OptionalDouble.empty();
        }
        if (cell.equals("possible")) {
            return OptionalDouble.of(0.5);
        }
        Matcher number = DECIMAL.matcher(cell);
        if (number.matches()) {
            // No value reaches 1,000, so a comma can only be the decimal mark.
            double value = Double.parseDouble(number.group(1).replace(',', '.'))
                    / (number.group(2).isEmpty() ? 1 : 100);
            if (value <= 1) {
                return OptionalDouble.of(value);
            }
        }
        throw badCell(column, remedy);
    }

    private static boolean isDigits(String text, int from) {
        int at = from;
        while (at < text.length() && text.charAt(at) >= '0' && text.charAt(at) <= '9') {
            at++;
        }
        return at == text.length();
    }

    /** Returns an error that names this row; {@code problem} continues "row 7 ...". */
    public MalformedInputException error(String problem, String remedy) {
        return new MalformedInputException(header.source(), "row " + line + " " + problem, remedy);
    }

    private MalformedInputException badCell(int column, String remedy) {
        // Longer text is a remark in the wrong column, and may be about the patient.
        String cell = text(column).length() > LONGEST_QUOTE ? "text" : "\"" + text(column) + "\"";
        return error("has " + cell + " in column " + header.names().get(column), remedy);
    }

    private String lowerCase(int column) {
        return text(column).toLowerCase(Locale.ROOT);
    }
}
