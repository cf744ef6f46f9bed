package org.octgrader.eval.study;

import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.TreeMap;
import java.util.function.Function;
import org.octgrader.errors.MalformedInputException;
import org.octgrader.eval.metrics.Bootstrap;
import org.octgrader.eval.metrics.Grades;
import org.octgrader.labels.ImageKey;
import org.octgrader.labels.LabelRow;
import org.octgrader.labels.LabelTable;
import org.octgrader.labels.Vote;

/**
 * A checked table of grades, by image. Images and graders are sorted, so that the order of rows changes no figure.
 *
 * @param whole the table as it was given
 * @param table its rows for B-scans, or else those for volumes
 */
record GradeTable(LabelTable whole, LabelTable table, List<String> graders, List<GradedImage> images) {
    private static final Comparator<ImageKey> IMAGE_ORDER = Comparator.comparing(ImageKey::image)
            .thenComparingInt(key -> key.series().orElse(-1))
            .thenComparingInt(key -> key.bScan().orElse(-1));

    /** Columns that our own tools write or read. */
    private static final List<String> KNOWN_NOTES = List.of(LabelRow.GRADABLE, "seconds", "biomarker_source");

    private record Reading(ImageKey image, String grader) {}

    static GradeTable of(LabelTable whole, StudyOptions options, Warnings warnings) {
        LabelTable table = TableLevel.select(whole, options.volumes(), warnings);
        Map<String, String> spellings = new TreeMap<>();
        Function<ImageKey, ImageKey> normalised = ImagePaths.normaliser();
        Map<Reading, LabelRow> readings = DistinctRows.byKey(
                table,
                row -> new Reading(
                        normalised.apply(row.key()),
                        firstSpelling(spellings, row.grader().orElse(""))),
                "Remove one, or tell them apart by grader, series or bscan",
                warnings);
        Map<ImageKey, GradedImage> images = new TreeMap<>(IMAGE_ORDER);
        readings.forEach((reading, row) -> {
            GradedImage image =
                    images.computeIfAbsent(reading.image(), key -> new GradedImage(key, new LinkedHashMap<>()));
            check(table, image, row);
            image.byGrader().put(reading.grader(), row);
        });
        warnings.add(
                table,
                "marked \"can't grade\", so left out of the vote",
                readings.values().stream().filter(row -> !row.gradable()).toList());
        warnings.add(
                table,
                "\"possible\" grades are left out of every figure; the row's other grades count",
                readings.values().stream()
                        .filter(row -> row.values().containsValue(0.5))
                        .toList());
        // A misspelt label would otherwise vanish without a word.
        List<String> unused = table.noteColumns().stream()
                .filter(name -> !KNOWN_NOTES.contains(name) && !name.equals(options.groupColumn()))
                .toList();
        if (!unused.isEmpty()) {
            warnings.add(table, "columns not read as labels, unless named with --label: " + String.join(", ", unused));
        }
        return new GradeTable(whole, table, List.copyOf(spellings.values()), List.copyOf(images.values()));
    }

    // "J.S." and "j.s" are one grader.
    private static String firstSpelling(Map<String, String> spellings, String name) {
        return spellings.computeIfAbsent(
                (name.endsWith(".") ? name.substring(0, name.length() - 1) : name).toLowerCase(Locale.ROOT),
                unused -> name);
    }

    private static void check(LabelTable table, GradedImage image, LabelRow row) {
        for (String label : table.labels()) {
            double value = row.value(label).orElse(0);
            if (value != 0 && value != 0.5 && value != 1) {
                throw new MalformedInputException(
                        table.source(),
                        "row " + row.line() + " has " + value + " in column " + label + ", which is not a grade",
                        "Write 1, 0 or 0.5; probabilities belong in the table of predictions");
            }
        }
        if (row.patient().isPresent()
                && image.patient().isPresent()
                && !row.patient().equals(image.patient())) {
            throw new MalformedInputException(
                    table.source(),
                    "row " + row.line() + " gives another patient than an earlier row for the same image",
                    "Correct the patient, or give the two images different names");
        }
    }

    GradeTable with(List<GradedImage> subset) {
        return new GradeTable(whole, table, graders, subset);
    }

    List<Vote> votes(String label) {
        return images.stream().map(image -> image.vote(label)).toList();
    }

    Grades majority(String label) {
        return majority(votes(label));
    }

    static Grades majority(List<Vote> votes) {
        return Grades.of(
                votes.size(), i -> votes.get(i).isDecided(), i -> votes.get(i).isPresent());
    }

    Grades gradesBy(String grader, String label) {
        double[] grades =
                images.stream().mapToDouble(image -> image.grade(grader, label)).toArray();
        return Grades.of(grades.length, i -> grades[i] == 0 || grades[i] == 1, i -> grades[i] == 1);
    }

    /** Resamples patients, and warns of the files that name none. */
    Bootstrap bootstrap(StudyOptions options, Warnings warnings) {
        long unnamed =
                images.stream().filter(image -> image.patient().isEmpty()).count();
        if (unnamed > 0 && options.bootstrapSamples() > 0) {
            warnings.add(
                    table,
                    "no patient is given for " + unnamed + " of " + images.size()
                            + " images: the intervals take each file as a patient, and may be too narrow");
        }
        List<String> patients = images.stream().map(GradedImage::patientOrFile).toList();
        return Bootstrap.overPatients(patients, options.bootstrapSamples(), options.seed());
    }
}
