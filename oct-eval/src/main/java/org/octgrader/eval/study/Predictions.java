package org.octgrader.eval.study;

import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import org.octgrader.errors.UnsupportedInputException;
import org.octgrader.eval.metrics.Grades;
import org.octgrader.labels.ImageKey;
import org.octgrader.labels.LabelRow;
import org.octgrader.labels.LabelTable;
import org.octgrader.labels.VolumeColumns;

/** A model's probabilities and calls for the graded images. */
record Predictions(LabelTable table, Map<ImageKey, LabelRow> byImage, Map<String, Double> thresholds) {
    /** The column that lists the calls at the model's own thresholds. */
    static final String PRESENT = "present";

    private static final Pattern SEPARATOR = Pattern.compile("[\\h\\v,;|]+");

    static Predictions match(LabelTable whole, GradeTable grades, StudyOptions options, Warnings warnings) {
        LabelTable table = TableLevel.select(whole, options.volumes(), warnings);
        for (String label : options.thresholds().keySet()) {
            if (!table.labels().contains(label)) {
                throw new UnsupportedInputException(
                        table.source(), "has no column " + label, "Set thresholds only for " + table.labels());
            }
        }
        // A row with no bscan answers for B-scan 0, as that of a lone picture must. A volume's DRUSEN must not.
        if (table.noteColumns().contains(VolumeColumns.B_SCANS)
                && table.rows().stream().allMatch(row -> row.key().bScan().isEmpty())
                && !options.volumes()
                && grades.images().stream()
                        .anyMatch(image -> image.key().bScan().isPresent())) {
            throw new UnsupportedInputException(
                    table.source(),
                    "has a row for each volume, and the grades are of B-scans",
                    "Add --volumes, or give what 'oct grade --csv' wrote");
        }
        Map<ImageKey, LabelRow> matched = new ImageMatcher(grades, table, warnings).match();
        warnings.add(
                table,
                "the model could not grade these, so its figures leave them out",
                matched.values().stream().filter(row -> !row.gradable()).toList());
        return new Predictions(table, matched, options.thresholds());
    }

    boolean assesses(String label) {
        return byImage.values().stream()
                .anyMatch(row -> row.gradable() && row.values().containsKey(label));
    }

    Optional<LabelRow> row(GradedImage image) {
        return Optional.ofNullable(byImage.get(image.key())).filter(LabelRow::gradable);
    }

    /** Lines the predictions up with images, once for all labels. */
    Aligned on(List<GradedImage> images) {
        List<Optional<LabelRow>> rows = images.stream().map(this::row).toList();
        // Few lists of calls are distinct.
        Map<String, Set<String>> parsed = new HashMap<>();
        List<Set<String>> listed = rows.stream()
                .map(row -> row.map(found -> found.notes().get(PRESENT)).orElse(""))
                .map(cell -> parsed.computeIfAbsent(cell, Predictions::listed))
                .toList();
        return new Aligned(this, rows, listed);
    }

    /** Returns the entries of a cell that lists several, in upper case. */
    static Set<String> listed(String cell) {
        return SEPARATOR
                .splitAsStream(cell.toUpperCase(Locale.ROOT))
                .filter(entry -> !entry.isEmpty())
                .collect(Collectors.toSet());
    }

    /** The row and the listed calls of each of a list of images. */
    record Aligned(Predictions predictions, List<Optional<LabelRow>> rows, List<Set<String>> listedCalls) {
        /** Returns the probability for each image, NaN where there is none. */
        double[] scores(String label) {
            return rows.stream()
                    .mapToDouble(row -> row.isPresent() ? row.get().value(label).orElse(Double.NaN) : Double.NaN)
                    .toArray();
        }

        Grades calls(String label) {
            double[] scores = scores(label);
            boolean listed =
                    predictions.table.noteColumns().contains(PRESENT) && !predictions.thresholds.containsKey(label);
            double threshold = predictions.thresholds.getOrDefault(label, 0.5);
            return Grades.of(
                    scores.length,
                    i -> !Double.isNaN(scores[i]),
                    i -> listed ? listedCalls.get(i).contains(label) : scores[i] >= threshold);
        }
    }
}
