package org.octgrader.io.tables;

import java.nio.file.Path;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import org.octgrader.errors.MalformedInputException;
import org.octgrader.grading.Biomarker;
import org.octgrader.grading.Label;
import org.octgrader.labels.ImageKey;
import org.octgrader.labels.LabelRow;
import org.octgrader.labels.LabelTable;
import org.octgrader.labels.PatientIds;
import org.octgrader.labels.VolumeColumns;

/** Gives the columns of a sheet their meaning as a {@link LabelTable}. */
public final class LabelTableReader {
    private static final List<String> VOLUME_LABELS = List.of("MNV", "MA", "NORMAL");
    private static final List<Double> GRADES = List.of(0.0, 1.0);

    private final int image;
    private final int series;
    private final int bScan;
    private final int patient;
    private final int fold;
    private final int grader;
    private final int gradable;
    private final Map<Integer, String> labels = new TreeMap<>();
    private final Map<Integer, String> notes = new LinkedHashMap<>();
    private final Map<String, String> texts = new HashMap<>();

    private final PatientIds patients;
    private final Map<String, Optional<String>> checkedIds = new HashMap<>();

    private LabelTableReader(SheetHeader header, List<? extends Label> ownLabels) {
        patients = new PatientIds(header.source());
        image = header.column("image");
        series = header.column("series");
        bScan = header.column("bscan");
        patient = header.column("patient", "patient id");
        fold = header.column("fold");
        grader = header.column("grader", "grader id");
        gradable = header.column(LabelRow.GRADABLE, "gradeable");
        Biomarker.ALL.forEach(label -> labels.put(header.column(label.name(), label.description()), label.name()));
        VOLUME_LABELS.forEach(label -> labels.put(header.column(label), label));
        ownLabels.forEach(label -> labels.put(header.column(label.name()), label.name()));
        labels.remove(SheetHeader.ABSENT);
        if (labels.isEmpty()) {
            throw new MalformedInputException(
                    header.source(),
                    "has no label column",
                    "Name the columns from " + Biomarker.ALL + " or " + VOLUME_LABELS
                            + ", or name a label of your own with --label");
        }
        Set<Integer> known = new HashSet<>(List.of(image, series, bScan, patient, fold, grader));
        known.addAll(labels.keySet());
        for (int column = 0; column < header.names().size(); column++) {
            String name = CsvCells.unguarded(header.names().get(column)).toLowerCase(Locale.ROOT);
            if (!known.contains(column) && !name.isEmpty()) {
                notes.put(column, column == gradable ? LabelRow.GRADABLE : name);
            }
        }
        // A study looks these notes up by name, however the header spells them.
        VolumeColumns.ALL.forEach(name -> notes.replace(header.column(name), name));
    }

    /** Reads a whole table, in which the columns of these labels, where it has them, are labels too. */
    public static LabelTable read(Path file, List<? extends Label> ownLabels) {
        SheetReader sheet = SheetReader.open(file, "image");
        LabelTableReader columns = new LabelTableReader(sheet.header(), ownLabels);
        return new LabelTable(
                file.toString(),
                List.copyOf(columns.labels.values()),
                sheet.rows(columns::convert),
                List.copyOf(columns.notes.values()));
    }

    // Rows repeat their texts and grades, and one copy of each keeps a large table small.
    private String shared(String text) {
        return texts.computeIfAbsent(text, first -> first);
    }

    private static Double boxed(double value) {
        return value == 0 || value == 1 ? GRADES.get((int) value) : Double.valueOf(value);
    }

    private LabelRow convert(SheetRow row) {
        if (row.text(image).isEmpty()) {
            throw row.error("names no image", "Fill in the image on every row, or remove the row");
        }
        Map<String, Double> values = new HashMap<>();
        labels.forEach((column, label) -> row.fraction(column).ifPresent(value -> values.put(label, boxed(value))));
        Map<String, String> remarks = new HashMap<>();
        notes.forEach((column, name) -> remarks.put(name, shared(row.text(column))));
        Optional<Boolean> canGrade = row.flag(gradable);
        remarks.put(LabelRow.GRADABLE, canGrade.map(String::valueOf).orElse(""));
        remarks.values().removeIf(String::isEmpty);
        return new LabelRow(
                row.line(),
                new ImageKey(shared(row.text(image)), row.index(series), row.index(bScan)),
                patient(row),
                row.index(fold),
                // "NA" may be a grader's initials.
                Optional.of(shared(row.name(grader))).filter(name -> !name.isEmpty()),
                // Forms leave their boxes at "no" when the grader ticks "can't grade"; those are not grades.
                canGrade.orElse(true) ? values : Map.of(),
                remarks);
    }

    private Optional<String> patient(SheetRow row) {
        // A failed lookup leaves #N/A, which elsewhere marks a missing value. The scan still has a patient, now
        // unknown.
        return PatientIds.isSpreadsheetError(row.text(patient))
                ? patients.check(row.line(), row.text(patient))
                : row.identifier(patient)
                        .flatMap(id -> checkedIds.computeIfAbsent(id, first -> patients.check(row.line(), id)));
    }
}
