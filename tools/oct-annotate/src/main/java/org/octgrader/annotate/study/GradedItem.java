package org.octgrader.annotate.study;

import java.math.BigDecimal;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalInt;
import org.octgrader.labels.ImageKey;
import org.octgrader.labels.LabelRow;

/**
 * A B-scan or a whole volume with all that was said of it. Immutable.
 *
 * @param key what the tables call it: a number, as file names often hold a patient's name
 * @param grades at least one
 * @param complete whether it has as many grades as the study wants
 * @param finalAnswer an adjudicator's, which overrules the grades
 */
record GradedItem(
        int item,
        int volume,
        ImageKey key,
        int patient,
        Protocol protocol,
        List<Grade> grades,
        boolean complete,
        Optional<Answer> finalAnswer) {
    boolean isVolume() {
        return key.bScan().isEmpty();
    }

    List<Grade> independentGrades() {
        return grades.stream().filter(Grade::independent).toList();
    }

    /** Returns the verdict to train on, in which every grade counts. */
    Verdict verdict() {
        return verdictOf(grades);
    }

    /** Returns the verdict for a reference set, once there is one. It never rests on grades that a model helped with. */
    Optional<Verdict> reference() {
        return unaidedVerdict().filter(verdict -> verdict.isSettled() && (complete || finalAnswer.isPresent()));
    }

    /** Returns whether either table needs a tie-break or a final answer for it. */
    boolean isUnsettled() {
        return !verdict().isSettled()
                || !unaidedVerdict().map(Verdict::isSettled).orElse(true);
    }

    /** Returns the label table's row for one verdict or grade. */
    LabelRow row(Verdict verdict, Optional<String> grader, Map<String, String> notes) {
        Map<String, String> all = new HashMap<>(notes);
        all.put(LabelRow.GRADABLE, Boolean.toString(verdict.gradable()));
        return new LabelRow(0, key, Optional.of("P" + patient), OptionalInt.empty(), grader, verdict.values(), all);
    }

    /** Returns the row for one of its grades. */
    LabelRow row(Grade grade, Map<String, String> notes) {
        Map<String, String> all = new HashMap<>(notes);
        all.put("seconds", BigDecimal.valueOf(grade.milliseconds(), 3).toPlainString());
        if (grade.assisted()) {
            all.put("assisted_grader", grade.grader());
        }
        // A grader study refuses a row with no grader, so naming the wrong table cannot bring such a grade into one.
        Optional<String> grader = grade.independent() ? Optional.of(grade.grader()) : Optional.empty();
        return row(Verdict.of(Verdict.Basis.SINGLE, grade.answer(), protocol), grader, all);
    }

    private Optional<Verdict> unaidedVerdict() {
        List<Grade> unaided = grades.stream().filter(grade -> !grade.assisted()).toList();
        return unaided.isEmpty() ? Optional.empty() : Optional.of(verdictOf(unaided));
    }

    private Verdict verdictOf(List<Grade> counted) {
        return finalAnswer
                .map(answer -> Verdict.of(Verdict.Basis.ADJUDICATED, answer, protocol))
                .orElseGet(
                        () -> Verdict.vote(counted.stream().map(Grade::answer).toList(), protocol));
    }
}
