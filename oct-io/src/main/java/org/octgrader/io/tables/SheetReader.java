package org.octgrader.io.tables;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.charset.CharacterCodingException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Iterator;
import java.util.List;
import java.util.function.Function;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.apache.commons.csv.CSVFormat;
import org.apache.commons.csv.CSVParser;
import org.apache.commons.csv.CSVRecord;
import org.octgrader.errors.MalformedInputException;
import org.octgrader.errors.MissingInputException;
import org.octgrader.errors.UnsupportedInputException;
import org.octgrader.io.decode.Limits;

/**
 * Reads UTF-8 CSV as spreadsheets save it: with commas, semicolons, tabs or bars, a byte order mark, a title above the
 * header, blank rows and repeated headers. The header is the first line that names a given column. Immutable.
 */
public final class SheetReader {
    private static final long MAX_BYTES = 256L << 20;
    private static final int MAX_HEADER_LINE = 100;
    private static final List<Character> DELIMITERS = List.of(',', ';', '\t', '|');
    private static final Pattern LINE = Pattern.compile("([^\\r\\n]*)(?:\\r\\n?|\\n|$)");

    private final SheetHeader header;
    private final CSVFormat format;
    private final String body;
    private final int headerLine;

    private SheetReader(SheetHeader header, CSVFormat format, String body, int headerLine) {
        this.header = header;
        this.format = format;
        this.body = body;
        this.headerLine = headerLine;
    }

    /** Loads a file of up to 256 MiB and finds the header by the column that it must have. */
    public static SheetReader open(Path file, String keyColumn) {
        String text = load(file);
        Matcher lines = LINE.matcher(text);
        for (int line = 1; line <= MAX_HEADER_LINE && lines.find(); line++) {
            for (char delimiter : DELIMITERS) {
                CSVFormat format = CSVFormat.RFC4180
                        .builder()
                        .setDelimiter(delimiter)
                        .setIgnoreSurroundingSpaces(true)
                        .get();
                List<String> cells = cellsOf(lines.group(1).replace("\uFEFF", ""), format);
                if (cells.stream().map(SheetHeader::plain).anyMatch(SheetHeader.plain(keyColumn)::equals)) {
                    SheetHeader header = new SheetHeader(file.toString(), line, cells);
                    return new SheetReader(header, format, text.substring(lines.end()), line);
                }
            }
        }
        throw new MalformedInputException(
                file.toString(),
                text.isBlank() ? "is empty" : "has no header row with a column named " + keyColumn,
                "Save it as CSV UTF-8, with the column names in one row above the data");
    }

    /** Returns the column names. */
    public SheetHeader header() {
        return header;
    }

    /** Converts each row of data, in order. */
    public <T> List<T> rows(Function<SheetRow, T> convert) {
        List<T> rows = new ArrayList<>();
        int line = headerLine + 1;
        try (CSVParser parser = CSVParser.parse(body, format)) {
            for (Iterator<CSVRecord> records = parser.iterator(); records.hasNext(); ) {
                List<String> cells = trimmed(records.next());
                if (!isEmptyFrom(cells, 0) && !repeatsHeader(cells)) {
                    rows.add(convert.apply(checked(line, cells)));
                }
                line = headerLine + 1 + (int) parser.getCurrentLineNumber();
            }
        } catch (IOException | UncheckedIOException e) {
            throw new MalformedInputException(
                    header.source(),
                    "row " + line + " has a quotation mark that does not end its cell",
                    "Close the quotation, and double any quotation mark inside it",
                    e);
        }
        return rows;
    }

    private boolean repeatsHeader(List<String> cells) {
        int width = header.names().size();
        return cells.size() >= width && cells.subList(0, width).equals(header.names());
    }

    // A row of another length may have slipped by a cell, which would put each grade under the wrong label.
    private SheetRow checked(int line, List<String> cells) {
        SheetRow row = new SheetRow(header, line, cells);
        int width = header.names().size();
        if (cells.size() < width || !isEmptyFrom(cells, width)) {
            throw row.error(
                    "has " + cells.size() + " cells where the header has " + width,
                    cells.size() < width
                            ? "Give it a cell for every column, or remove it if it is not data"
                            : "Name every column, and quote cells that hold the separator");
        }
        return row;
    }

    private static List<String> cellsOf(String line, CSVFormat format) {
        try (CSVParser parser = CSVParser.parse(line, format)) {
            return parser.stream().findFirst().map(SheetReader::trimmed).orElse(List.of());
        } catch (IOException | UncheckedIOException e) {
            return List.of(); // A title, or the header under another delimiter.
        }
    }

    private static List<String> trimmed(CSVRecord record) {
        List<String> cells = Arrays.asList(record.values());
        cells.replaceAll(CsvCells::trimmed);
        return cells;
    }

    private static boolean isEmptyFrom(List<String> cells, int first) {
        int at = first;
        while (at < cells.size() && cells.get(at).isEmpty()) {
            at++;
        }
        return at == cells.size();
    }

    private static String load(Path file) {
        String source = file.toString();
        try {
            if (Files.size(file) > MAX_BYTES) {
                throw new UnsupportedInputException(source, "is larger than 256 MiB", "Split the table");
            }
            // The bytes, the text and the part below the header are in memory together.
            Limits.checkHeap(source, 3 * Files.size(file));
            return Files.readString(file);
        } catch (CharacterCodingException e) {
            throw new UnsupportedInputException(source, "is not UTF-8 text", "Save it as CSV UTF-8", e);
        } catch (IOException e) {
            throw new MissingInputException(
                    source, Files.notExists(file) ? "does not exist" : "cannot be read", "Name a readable CSV file", e);
        }
    }
}
