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
                .map(cell -> parsed.computeIfAbsent(cell, Predictions::listedCalls))
                .toList();
        return new Aligned(this, rows, listed);
    }

    private static Set<String> listedCalls(String cell) {
        return SEPARATOR.splitAsStream(cell.toUpperCase(Locale.ROOT)).collect(Collectors.toSet());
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
