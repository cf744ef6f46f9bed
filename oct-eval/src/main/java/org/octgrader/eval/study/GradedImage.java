package org.octgrader.eval.study;

import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import org.octgrader.labels.ImageKey;
import org.octgrader.labels.LabelRow;
import org.octgrader.labels.Vote;

/** An image under its normalised key, with one row for each of its graders. */
record GradedImage(ImageKey key, Map<String, LabelRow> byGrader) {
    Vote vote(String label) {
        return Vote.of(byGrader.values(), label);
    }

    /** Returns 1 or 0 for a definite grade, and something else for none. */
    double grade(String grader, String label) {
        LabelRow row = byGrader.get(grader);
        return row == null || !row.gradable() ? Double.NaN : row.value(label).orElse(Double.NaN);
    }

    LabelRow firstRow() {
        return byGrader.values().iterator().next();
    }

    Optional<String> patient() {
        return byGrader.values().stream().flatMap(row -> row.patient().stream()).findFirst();
    }

    /** A file with no patient stands for one, which keeps the B-scans of a volume together. */
    String patientOrFile() {
        return patient().map(patient -> "patient " + patient).orElse("file " + key.image());
    }

    Optional<String> note(String column) {
        return byGrader.values().stream()
                .map(row -> row.notes().get(column))
                .filter(Objects::nonNull)
                .findFirst();
    }

    static List<LabelRow> firstRows(List<GradedImage> images) {
        return images.stream().map(GradedImage::firstRow).toList();
    }
}
