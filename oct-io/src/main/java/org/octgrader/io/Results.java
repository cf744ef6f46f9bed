package org.octgrader.io;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import org.octgrader.errors.MissingInputException;
import org.octgrader.grading.Label;
import org.octgrader.io.results.JsonText;
import org.octgrader.io.results.ResultCsv;
import org.octgrader.io.results.ResultJsonReader;
import org.octgrader.io.results.ResultJsonWriter;
import org.octgrader.io.results.VolumeRows;
import org.octgrader.result.GradedScan;

/**
 * Writes results as CSV and JSON, and reads the JSON back. Neither holds patient details or the probabilities of outputs
 * that are not assessed. Thread-safe; the caller owns, flushes and closes every destination.
 */
public final class Results {
    private Results() {}

    /** Appends the header line of the CSV, for a bundle that has no labels but biomarkers. */
    public static void writeCsvHeader(Appendable out) throws IOException {
        writeCsvHeader(List.of(), out);
    }

    /** Appends the header line for a bundle with these labels. Those that are no biomarkers are the last columns. */
    public static void writeCsvHeader(List<Label> labels, Appendable out) throws IOException {
        ResultCsv.writeHeader(labels, out);
    }

    /** Appends a CSV row for each B-scan. Text that a spreadsheet would run as a formula gets a leading apostrophe. */
    public static void writeCsvRows(GradedScan scan, Appendable out) throws IOException {
        ResultCsv.writeRows(scan, out);
    }

    /** Appends the header line of the CSV that has a row for each volume. */
    public static void writeVolumeCsvHeader(Appendable out) throws IOException {
        VolumeRows.writeHeader(out);
    }

    /** Appends one CSV row for the whole volume: its four findings with their margins, and its stage. */
    public static void writeVolumeCsvRow(GradedScan scan, Appendable out) throws IOException {
        VolumeRows.writeRow(scan, out);
    }

    /** Returns one line of JSON, with no line break. */
    public static String toJson(GradedScan scan) {
        return JsonText.of(ResultJsonWriter.toTree(scan));
    }

    /**
     * Reads one line of JSON.
     *
     * @throws org.octgrader.errors.InputException if it is damaged, or of a newer format
     */
    public static GradedScan fromJson(String json) {
        return ResultJsonReader.read(json, "the result");
    }

    /**
     * Reads a file with a line of JSON for each scan.
     *
     * @throws org.octgrader.errors.InputException if it is missing, damaged, or of a newer format
     */
    public static List<GradedScan> readJsonLines(Path file) {
        List<String> lines;
        try {
            lines = Files.readAllLines(file);
        } catch (IOException e) {
            throw new MissingInputException(file.toString(), "cannot be read as UTF-8 text", "Check the path", e);
        }
        List<GradedScan> scans = new ArrayList<>();
        for (int line = 0; line < lines.size(); line++) {
            if (!lines.get(line).isBlank()) {
                scans.add(ResultJsonReader.read(lines.get(line), file + ", line " + (line + 1)));
            }
        }
        return List.copyOf(scans);
    }
}
