package org.octgrader.train.data;

import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.OptionalInt;
import org.octgrader.errors.MalformedInputException;
import org.octgrader.eval.metrics.PatientSplits;
import org.octgrader.labels.ImageKey;
import org.octgrader.labels.LabelRow;
import org.octgrader.labels.LabelTable;

/** Gives each patient a number and one fold: the table's where it states one, and otherwise a seeded one. */
final class Folds {
    private final Map<String, Integer> numbers = new HashMap<>();
    private final Map<String, Integer> folds = new HashMap<>();
    private final int count;

    Folds(LabelTable table, int wanted, long seed) {
        List<LabelRow> rows =
                table.rows().stream().filter(row -> row.patient().isPresent()).toList();
        if (rows.isEmpty()) {
            throw new MalformedInputException(
                    table.source(),
                    "has no patient column, or an empty one",
                    "Add it, so that no patient is both trained and tested on");
        }
        List<Integer> stated = rows.stream()
                .flatMapToInt(row -> row.fold().stream())
                .distinct()
                .sorted()
                .boxed()
                .toList();
        Map<ImageKey, LabelRow> firstOfScan = new HashMap<>();
        for (LabelRow row : rows) {
            String patient = row.patient().orElseThrow();
            numbers.putIfAbsent(patient, numbers.size());
            requireOnePatient(table, row, firstOfScan);
            if (row.fold().isPresent()) {
                int fold = stated.indexOf(row.fold().getAsInt());
                if (folds.computeIfAbsent(patient, first -> fold) != fold) {
                    throw new MalformedInputException(
                            table.source(),
                            "line " + row.line() + " puts a patient in a second fold",
                            "Give each patient one fold");
                }
            }
        }
        count = stated.isEmpty() ? Math.min(wanted, numbers.size()) : stated.size();
        if (count < 2) {
            throw new MalformedInputException(
                    table.source(), "has only one patient or one fold", "Add others, so that some can be held out");
        }
        if (folds.size() < numbers.size()) {
            List<String> patients =
                    rows.stream().map(row -> row.patient().orElseThrow()).toList();
            int[] dealt = PatientSplits.folds(patients, count, seed);
            for (int i = 0; i < dealt.length; i++) {
                folds.putIfAbsent(patients.get(i), dealt[i]);
            }
        }
    }

    /** With a volume and its B-scans under two patients, the same eye would be both fitted on and scored. */
    private static void requireOnePatient(LabelTable table, LabelRow row, Map<ImageKey, LabelRow> firstOfScan) {
        ImageKey scan = new ImageKey(
                row.key().image(), OptionalInt.of(row.key().series().orElse(0)), OptionalInt.empty());
        LabelRow first = firstOfScan.computeIfAbsent(scan, unused -> row);
        boolean volumeAndBScan =
                first.key().bScan().isEmpty() != row.key().bScan().isEmpty();
        if (volumeAndBScan && !first.patient().equals(row.patient())) {
            throw new MalformedInputException(
                    table.source(),
                    "lines " + first.line() + " and " + row.line() + " give a volume and its B-scan different patients",
                    "Correct the patient");
        }
    }

    int count() {
        return count;
    }

    int patientOf(LabelRow row) {
        return row.patient()
                .map(patient -> Objects.requireNonNull(numbers.get(patient)))
                .orElse(Example.NONE);
    }

    int foldOf(LabelRow row) {
        return row.patient()
                .map(patient -> Objects.requireNonNull(folds.get(patient)))
                .orElse(Example.NONE);
    }
}
