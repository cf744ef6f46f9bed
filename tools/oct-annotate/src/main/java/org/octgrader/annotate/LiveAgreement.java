package org.octgrader.annotate;

import java.util.ArrayList;
import java.util.List;
import java.util.OptionalDouble;
import org.jspecify.annotations.Nullable;
import org.octgrader.eval.study.GraderStudy;
import org.octgrader.eval.study.Majority;
import org.octgrader.eval.study.StudyOptions;
import org.octgrader.labels.LabelRow;
import org.octgrader.labels.LabelTable;

/**
 * The figures that {@code oct agreement} would give for the grades so far, without their intervals.
 *
 * @param images the B-scans or volumes in the figures
 * @param labels empty until two graders have graded the same image without a model's help
 */
record LiveAgreement(int images, List<String> graders, List<Row> labels) {
    /** One label. A kappa is null where it is undefined; {@code leaveOut} has one for each grader, in order. */
    record Row(String label, int positives, @Nullable Double pairwise, List<@Nullable Double> leaveOut) {}

    static LiveAgreement of(List<StoredGrade> grades, boolean volumes) {
        LabelTable all = StoredGrade.table(
                Export.GRADES,
                grades.stream()
                        .filter(grade -> !grade.assisted() && grade.bScan().isEmpty() == volumes));
        if (all.rows().stream().map(LabelRow::key).distinct().count()
                == all.rows().size()) {
            return new LiveAgreement(0, List.of(), List.of());
        }
        GraderStudy study = GraderStudy.of(
                new LabelTable(all.source(), Protocol.of(volumes).columns(), all.rows()),
                StudyOptions.DEFAULTS.withBootstrap(0, 0).withVolumes(volumes));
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
        return new LiveAgreement(study.images(), study.graders(), rows);
    }

    private static @Nullable Double orNull(OptionalDouble kappa) {
        return kappa.isPresent() ? kappa.getAsDouble() : null;
    }
}
