package org.octgrader.eval.study;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.OptionalInt;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.Collectors;
import org.octgrader.errors.MalformedInputException;
import org.octgrader.labels.ImageKey;
import org.octgrader.labels.LabelRow;
import org.octgrader.labels.LabelTable;

/** Finds the prediction for each graded image, and reports every row of either table that is left over. */
final class ImageMatcher {
    private final GradeTable grades;
    private final LabelTable table;
    private final Warnings warnings;
    private final Map<ImageKey, LabelRow> predictions;
    // Each prediction under every key by which a table of grades might name it.
    private final Map<ImageKey, List<ImageKey>> answering = new HashMap<>();

    ImageMatcher(GradeTable grades, LabelTable table, Warnings warnings) {
        this.grades = grades;
        this.table = table;
        this.warnings = warnings;
        Function<ImageKey, ImageKey> normalised = ImagePaths.normaliser();
        predictions = DistinctRows.byKey(
                table, row -> normalised.apply(row.key()), "Keep one prediction for each image", warnings);
        for (ImageKey key : predictions.keySet()) {
            for (OptionalInt series : spellings(key.series())) {
                for (OptionalInt bScan : spellings(key.bScan())) {
                    answering
                            .computeIfAbsent(new ImageKey(key.image(), series, bScan), unused -> new ArrayList<>(1))
                            .add(key);
                }
            }
        }
    }

    /** Returns the predictions by the keys of the graded images. */
    Map<ImageKey, LabelRow> match() {
        Map<String, String> files = pairFiles();
        Map<ImageKey, List<GradedImage>> claims = new HashMap<>();
        List<GradedImage> unmatched = new ArrayList<>();
        List<GradedImage> ambiguous = new ArrayList<>();
        for (GradedImage image : grades.images()) {
            List<ImageKey> found = candidates(image.key(), files);
            if (found.size() == 1) {
                claims.computeIfAbsent(found.get(0), unused -> new ArrayList<>(1))
                        .add(image);
            } else {
                (found.isEmpty() ? unmatched : ambiguous).add(image);
            }
        }
        Map<ImageKey, LabelRow> matched = new HashMap<>();
        List<LabelRow> leftOver = new ArrayList<>();
        predictions.forEach((key, row) -> {
            List<GradedImage> images = claims.getOrDefault(key, List.of());
            if (images.size() == 1) {
                matched.put(images.get(0).key(), row);
            } else {
                ambiguous.addAll(images);
                leftOver.add(row);
            }
        });
        if (matched.isEmpty()) {
            throw nothingMatches(!files.isEmpty());
        }
        warnings.add(
                grades.table(),
                "unmatched, with no prediction or several whose paths fit",
                GradedImage.firstRows(unmatched));
        warnings.add(
                grades.table(),
                "unmatched, as series and bscan do not pair it with one prediction",
                GradedImage.firstRows(ambiguous));
        warnings.add(table, "unmatched, with no grades", leftOver);
        return matched;
    }

    private List<ImageKey> candidates(ImageKey graded, Map<String, String> files) {
        String file = files.get(graded.image());
        if (file == null) {
            return List.of();
        }
        ImageKey key = new ImageKey(file, graded.series(), graded.bScan());
        return predictions.containsKey(key) ? List.of(key) : answering.getOrDefault(key, List.of());
    }

    private Map<String, String> pairFiles() {
        Set<String> graded =
                grades.images().stream().map(image -> image.key().image()).collect(Collectors.toSet());
        Set<String> predicted =
                predictions.keySet().stream().map(ImageKey::image).collect(Collectors.toSet());
        Map<String, String> pairs =
                ImagePaths.pairByLocation(grades.table().source(), graded, table.source(), predicted);
        // Once some paths are known to lead to the same files, a path that only ends alike is another file.
        if (pairs.isEmpty()) {
            pairs = ImagePaths.pairByEnding(graded, predicted);
            if (pairs.entrySet().stream().anyMatch(pair -> !pair.getKey().equals(pair.getValue()))) {
                warnings.add(
                        table, "its paths start elsewhere than those of the grades, and were matched by their ends");
            }
        }
        return pairs;
    }

    /** An index may be left out, and one that was left out may be written as 0. */
    private static List<OptionalInt> spellings(OptionalInt index) {
        return List.of(OptionalInt.empty(), OptionalInt.of(index.orElse(0)));
    }

    private MalformedInputException nothingMatches(boolean filesMatch) {
        if (filesMatch) {
            return new MalformedInputException(
                    table.source(),
                    "names the same files as " + grades.table().source() + ", but not the same series and B-scans",
                    "For grades of B-scans, give series and bscan, counting from 0. For grades of whole volumes, use"
                            + " --volumes with what 'oct grade' wrote with --volume-csv or --json");
        }
        return new MalformedInputException(
                table.source(),
                "no image matches one of " + grades.table().source() + " (the first are "
                        + table.rows().get(0).key().image() + " and "
                        + grades.table().rows().get(0).key().image() + ")",
                "Name the same files in both, and grade a folder of lone images with --each");
    }
}
