package org.octgrader.labels;

import java.text.Normalizer;
import java.util.HashMap;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import org.octgrader.errors.MalformedInputException;

/**
 * Checks the patient ids of one table, be it a label table or a cohort's manifest. A damaged id makes one patient of
 * several, and an id with two spellings makes two patients of one. Neither is mended by a guess: the error names the
 * rows, and never quotes an id. Use one instance for each table. Not thread-safe.
 */
public final class PatientIds {
    private static final Pattern PLACEHOLDER =
            Pattern.compile("[0x\\p{Punct}\\s]*|anon(ym(ous|i[sz]ed)?)?|unknown|none|null|n/?a|no ?id|patient( ?id)?");
    private static final Pattern ROUNDED = Pattern.compile("\\d([.,]\\d+)?[eE]\\+\\d+");

    // Spreadsheets translate their errors (#REF! is #BEZUG! in German), so this goes by their shape.
    private static final Pattern SPREADSHEET_ERROR = Pattern.compile("#[^!?]+[!?]|#\\p{L}[/.]?\\p{L}|#{2,}|Err:\\d{3}");
    private static final Pattern FORMATTED_NUMBER = Pattern.compile("(\\d{1,3}(?:,\\d{3})+|\\d+)(?:[.,]00?)?");
    private static final Pattern LETTERS_OR_DIGITS = Pattern.compile("[\\p{L}\\p{M}]+|\\d+");
    private static final Pattern LEADING_ZEROS = Pattern.compile("^0+(?=\\d)");

    private final String source;
    private final Map<String, Spelling> firstSpellings = new HashMap<>();

    private record Spelling(String id, int line) {}

    /** Starts on a table, whose path or name the errors give. */
    public PatientIds(String source) {
        this.source = source;
    }

    /**
     * Checks one row's id against those before it.
     *
     * @param line the row's line in its file, from 1
     * @return the id, or nothing where it only stands in for one, as "unknown" does
     * @throws MalformedInputException if a spreadsheet has rounded the id ({@code 1.23457E+11}) or put an error in its
     *     place ({@code #REF!}), or if an earlier row spells it differently ({@code ab12} and {@code AB12}, {@code 0042}
     *     and {@code 42})
     */
    public Optional<String> check(int line, String id) {
        if (ROUNDED.matcher(id).matches()) {
            throw error(
                    "row " + line + " has a patient id that a spreadsheet has rounded", "Export the column as text");
        }
        if (isSpreadsheetError(id)) {
            throw error("row " + line + " has a spreadsheet's error in place of a patient id", "Restore the id");
        }
        // A table may well number its patients from 0, or letter them.
        if (isPlaceholder(id) && !id.matches("0+|[xX]")) {
            return Optional.empty();
        }
        Spelling first = firstSpellings.computeIfAbsent(essence(id), unused -> new Spelling(id, line));
        if (!first.id().equals(id)) {
            throw error(
                    "rows " + first.line() + " and " + line
                            + " have patient ids that differ only in letter case, leading zeros or punctuation",
                    "Spell them alike if they are one patient, and clearly apart if they are two");
        }
        return Optional.of(first.id());
    }

    /** Returns whether a text is what a spreadsheet shows for a broken formula, such as {@code #REF!}. */
    public static boolean isSpreadsheetError(String id) {
        return SPREADSHEET_ERROR.matcher(id).matches();
    }

    /** Returns whether a text is what exports write in place of an id, such as "anonymous" or "000000". */
    public static boolean isPlaceholder(String id) {
        return PLACEHOLDER.matcher(id.strip().toLowerCase(Locale.ROOT)).matches();
    }

    /** Returns what is left of an id after everything that typing or a spreadsheet tends to change. */
    private static String essence(String id) {
        String plain = Normalizer.normalize(id, Normalizer.Form.NFKC).toLowerCase(Locale.ROOT);
        var number = FORMATTED_NUMBER.matcher(plain);
        String parts = LETTERS_OR_DIGITS
                .matcher(number.matches() ? number.group(1).replace(",", "") : plain)
                .results()
                .map(part -> LEADING_ZEROS.matcher(part.group()).replaceFirst(""))
                .collect(Collectors.joining(" "));
        return parts.isEmpty() ? plain : parts;
    }

    private MalformedInputException error(String problem, String remedy) {
        return new MalformedInputException(source, problem, remedy);
    }
}
