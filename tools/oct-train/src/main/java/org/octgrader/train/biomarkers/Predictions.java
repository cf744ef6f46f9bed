package org.octgrader.train.biomarkers;

import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.function.Function;
import java.util.stream.IntStream;
import org.octgrader.bundle.BiomarkerModel;
import org.octgrader.bundle.Bundle;
import org.octgrader.bundle.Manifest;
import org.octgrader.grading.BScanGrade;
import org.octgrader.inference.OctGrader;
import org.octgrader.inference.Precision;
import org.octgrader.scan.BScan;
import org.octgrader.scan.OctVolume;
import org.octgrader.train.data.Example;

/** Grades examples through the same code that users run. The guard is off, so that no hard case escapes the figures. */
public record Predictions(Bundle bundle, Precision precision, int threads) {
    /** Enough to keep every worker busy, without holding many altered pictures at once. */
    private static final int CHUNK = 64;

    /** Returns the same predictions from one member alone. */
    public Predictions member(int member) {
        Manifest manifest = bundle.manifest();
        BiomarkerModel one = manifest.biomarkers().withOnlyMember(member);
        return new Predictions(bundle.with(manifest.withBiomarkers(one), Map.of()), precision, threads);
    }

    /** Returns a grader of biomarkers alone, which the caller closes. */
    public OctGrader grader(boolean guarded) {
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
        try (OctGrader grader = grader(false)) {
            for (int first = 0; first < examples.size(); first += CHUNK) {
                examples.subList(first, Math.min(examples.size(), first + CHUNK)).stream()
                        .map(example -> grader.gradeAsync(OctVolume.of(List.of(picture.apply(example)))))
                        .toList()
                        .stream()
                        .map(CompletableFuture::join)
                        .forEach(result ->
                                grades.add(result.biomarkers().bScans().get(0)));
            }
        }
        return grades;
    }

    /** Grades each example with the one member that never saw its fold. */
    public List<BScanGrade> outOfFold(List<Example> examples, Function<Example, BScan> picture) {
        BScanGrade[] grades = new BScanGrade[examples.size()];
        for (int fold : examples.stream().mapToInt(Example::fold).distinct().toArray()) {
            List<Integer> rows = IntStream.range(0, grades.length)
                    .filter(row -> examples.get(row).fold() == fold)
                    .boxed()
                    .toList();
            List<BScanGrade> heldOut =
                    member(fold).of(rows.stream().map(examples::get).toList(), picture);
            for (int i = 0; i < rows.size(); i++) {
                grades[rows.get(i)] = heldOut.get(i);
            }
        }
        return List.of(grades);
    }
}
