package org.octgrader.annotate.study;

import java.util.ArrayList;
import java.util.List;
import java.util.OptionalDouble;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.octgrader.eval.study.GraderStudy;
import org.octgrader.eval.study.Majority;
import org.octgrader.eval.study.StudyOptions;
import org.octgrader.labels.LabelTable;

/**
 * The kappas that {@code oct agreement --keep-unagreed} would give for the independent grades so far, without their
 * intervals.
 *
 * @param images the B-scans or volumes that at least two graders could grade
 * @param differing those of them on which the graders' answers are not all the same
 * @param labels empty while there is no such image
 */
public record LiveAgreement(int images, long differing, List<String> graders, List<Row> labels) {
    /** One label. A kappa is null where it is undefined; {@code leaveOut} has one for each grader, in order. */
    public record Row(String label, int positives, @Nullable Double pairwise, List<@Nullable Double> leaveOut) {}

    /** Takes B-scans alone, or volumes alone. */
    static LiveAgreement of(List<GradedItem> items) {
        List<GradedItem> shared =
                items.stream().filter(item -> answers(item).count() > 1).toList();
        if (shared.isEmpty()) {
            return new LiveAgreement(0, 0, List.of(), List.of());
        }
        GradedItem first = shared.get(0);
        GraderStudy study = GraderStudy.of(
                new LabelTable(
                        "the grades",
                        first.protocol().columns(),
                        shared.stream().flatMap(Export::independentRows).toList()),
                StudyOptions.DEFAULTS
                        .withBootstrap(0, 0)
                        .withVolumes(first.isVolume())
                        .withKeepUnagreed(true));
        List<Row> rows = new ArrayList<>();
        study.labels().forEach((label, agreement) -> {
            List<@Nullable Double> leaveOut = new ArrayList<>();
            study.graders()
                    .forEach(grader -> leaveOut.add(orNull(
                            agreement.grader(grader, Majority.LEAVE_OUT).kappa().value())));
            rows.add(new Row(
                    label,
                    agreement.positives(),
                    orNull(agreement.meanPairwiseKappa().mean()),
                    leaveOut));
        });
        long differing = shared.stream()
                .filter(item -> answers(item).distinct().count() > 1)
                .count();
        return new LiveAgreement(study.images(), differing, study.graders(), rows);
    }

    private static Stream<List<String>> answers(GradedItem item) {
        return item.independentGrades().stream()
                .map(Grade::answer)
                .filter(Answer::gradable)
                .map(Answer::labels);
    }

    private static @Nullable Double orNull(OptionalDouble kappa) {
        return kappa.isPresent() ? kappa.getAsDouble() : null;
    }
}
