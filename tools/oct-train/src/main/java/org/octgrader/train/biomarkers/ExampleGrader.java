package org.octgrader.train.biomarkers;

import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.function.Function;
import java.util.stream.IntStream;
import org.octgrader.bundle.Bundle;
import org.octgrader.grading.BScanGrade;
import org.octgrader.inference.OctGrader;
import org.octgrader.inference.Precision;
import org.octgrader.result.Grading;
import org.octgrader.scan.BScan;
import org.octgrader.scan.OctVolume;
import org.octgrader.train.data.Example;

/** Grades examples through the same code that users run. The guard is off, so that no hard case escapes the figures. */
public record ExampleGrader(Bundle bundle, Precision precision, int threads) {
    /** Enough to keep every worker busy, without holding many altered pictures at once. */
    private static final int CHUNK = 64;

    /** Returns the same grader for other models. */
    public ExampleGrader with(Bundle other) {
        return new ExampleGrader(other, precision, threads);
    }

    /** Returns a grader of biomarkers alone, which the caller closes. */
    public OctGrader open(boolean guarded) {
        Bundle withoutStager = bundle.with(bundle.manifest().withStager(null), Map.of());
        return OctGrader.builder()
                .bundle(withoutStager)
                .precision(precision)
                .threads(threads)
                .guard(guarded)
                .build();
    }

    /** Grades each example's B-scan, after a change that may depend on the example. */
    public List<BScanGrade> of(List<Example> examples, Function<Example, BScan> picture) {
        List<BScanGrade> grades = new ArrayList<>();
        try (OctGrader grader = open(false)) {
            for (int first = 0; first < examples.size(); first += CHUNK) {
                grades.addAll(each(
                        grader,
                        examples.subList(first, Math.min(examples.size(), first + CHUNK)).stream()
                                .map(picture)
                                .toList()));
            }
        }
        return grades;
    }

    /** Grades a few lone B-scans side by side. */
    public static List<BScanGrade> each(OctGrader grader, List<BScan> scans) {
        List<CompletableFuture<Grading>> pending = scans.stream()
                .map(scan -> grader.gradeAsync(OctVolume.of(List.of(scan))))
                .toList();
        return pending.stream()
                .map(result -> result.join().biomarkers().bScans().get(0))
                .toList();
    }

    /** Grades each example with the model that never saw its fold. */
    public List<BScanGrade> outOfFold(List<Example> examples, Function<Example, BScan> picture) {
        BScanGrade[] grades = new BScanGrade[examples.size()];
        for (int fold : examples.stream().mapToInt(Example::fold).distinct().toArray()) {
            List<Integer> rows = IntStream.range(0, grades.length)
                    .filter(row -> examples.get(row).fold() == fold)
                    .boxed()
                    .toList();
            List<BScanGrade> heldOut = with(FoldModels.without(fold, bundle))
                    .of(rows.stream().map(examples::get).toList(), picture);
            for (int i = 0; i < rows.size(); i++) {
                grades[rows.get(i)] = heldOut.get(i);
            }
        }
        return List.of(grades);
    }
}
