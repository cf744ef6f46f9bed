package org.octgrader.eval.study;

import java.util.List;
import java.util.Optional;
import java.util.function.Function;
import org.octgrader.eval.metrics.Bootstrap;
import org.octgrader.eval.metrics.Comparison;
import org.octgrader.eval.metrics.Grades;

/** The volumes of a staging study as cases for the metrics. */
record Volumes(List<StagedVolume> all, Bootstrap bootstrap) {
    static Volumes of(List<StagedVolume> volumes, StudyOptions options) {
        List<String> patients = volumes.stream().map(StagedVolume::patient).toList();
        return new Volumes(
                List.copyOf(volumes), Bootstrap.overPatients(patients, options.bootstrapSamples(), options.seed()));
    }

    Grades grades(Function<StagedVolume, Optional<Boolean>> grade) {
        List<Optional<Boolean>> grades = all.stream().map(grade).toList();
        return Grades.of(
                grades.size(),
                i -> grades.get(i).isPresent(),
                i -> grades.get(i).orElseThrow());
    }

    Comparison compare(
            Function<StagedVolume, Optional<Boolean>> truth, Function<StagedVolume, Optional<Boolean>> call) {
        return Comparison.of(grades(truth), grades(call));
    }

    long count(Function<StagedVolume, Optional<Boolean>> grade) {
        return all.stream().map(grade).filter(Optional::isPresent).count();
    }
}
