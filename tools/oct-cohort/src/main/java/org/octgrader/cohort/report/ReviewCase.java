package org.octgrader.cohort.report;

import static org.octgrader.cohort.report.Column.optional;
import static org.octgrader.cohort.report.Column.required;

import java.time.LocalDate;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import java.util.stream.Collectors;
import java.util.stream.DoubleStream;
import org.octgrader.cohort.scan.CohortScan;
import org.octgrader.cohort.scan.Subject;
import org.octgrader.grading.Label;
import org.octgrader.io.report.Focus;
import org.octgrader.io.report.Verdict;
import org.octgrader.result.Grading;
import org.octgrader.staging.Stage;
import org.octgrader.staging.StageFinding;
import org.octgrader.staging.Staging;
import org.octgrader.timeline.Onset;
import org.octgrader.timeline.Visit;

/**
 * Something for a person to check: a conversion, which has a scan before it, or a scan whose result is not confident.
 *
 * @param priority the lower, the sooner, among cases of one kind
 * @param claim what is to be checked
 * @param grounds what the scan says, and why
 * @param finding the name of the finding that is in question, or of a biomarker that belongs to none
 */
record ReviewCase(
        Subject subject,
        double priority,
        String claim,
        String grounds,
        String finding,
        Pointer scan,
        Optional<Pointer> before) {
    static final List<Column<ReviewCase>> COLUMNS = List.of(
            required("kind", String.class, row -> row.before().isPresent() ? "CONVERSION" : "NOT_CONFIDENT"),
            required("priority", Double.class, ReviewCase::priority),
            optional("patient", String.class, row -> row.subject().patient()),
            optional("eye", String.class, row -> row.subject().eye().map(Enum::name)),
            optional("date", LocalDate.class, row -> row.scan().date()),
            required("image", String.class, row -> row.scan().name().image()),
            required("series", Integer.class, row -> row.scan().name().series()),
            required("finding", String.class, ReviewCase::finding),
            required(
                    "bscans",
                    String.class,
                    row -> row.scan().looks().stream()
                            .map(look -> String.valueOf(look.bScan()))
                            .collect(Collectors.joining(" "))),
            required("claim", String.class, ReviewCase::claim),
            optional(
                    "image_before",
                    String.class,
                    row -> row.before().map(before -> before.name().image())),
            optional(
                    "series_before",
                    Integer.class,
                    row -> row.before().map(before -> before.name().series())));

    /** Late conversions come before early ones, and among each the likelier first. */
    static ReviewCase ofConversion(Subject subject, Onset onset, Pointer before, Pointer scan) {
        int doubt = switch (onset.certainty()) {
            case CONFIDENT -> 0;
            case LIKELY -> 1;
            case SUSPECTED -> 2;
            case NOT_SEEN_AGAIN -> 3;
        };
        Staging staging = onset.firstWith().staging();
        return new ReviewCase(
                subject,
                doubt + (onset.finding().isLate() ? 0 : 4),
                onset.toString(),
                "the later scan is " + staging.summary() + " (" + staging.reason() + ").",
                onset.finding().name(),
                scan,
                Optional.of(before));
    }

    /** Returns the case of a scan that is not confident, unless it has neither a volume finding nor a lesion to check. */
    static Optional<ReviewCase> ofDoubt(CohortScan scan) {
        Grading grading = scan.grading();
        Staging staging = grading.staging();
        if (staging.confident() || (staging.findings().isEmpty() && strongest(grading, Focus.lesions(grading)) == 0)) {
            return Optional.empty();
        }
        Verdict verdict = new Verdict(grading);
        Pointer pointer = Pointer.to(scan, topics(grading));
        return Optional.of(new ReviewCase(
                scan.subject(),
                firmness(grading),
                verdict.headline(),
                String.join(" ", verdict.explanation()),
                pointer.looks().stream()
                        .findFirst()
                        .map(look -> findingOf(look.label()))
                        .orElse(""),
                pointer,
                Optional.empty()));
    }

    /** Returns the biomarkers to look at: those behind each doubt, and those behind the stage. */
    private static List<List<? extends Label>> topics(Grading grading) {
        Staging staging = grading.staging();
        List<List<? extends Label>> topics = new ArrayList<>();
        staging.doubts().forEach(doubt -> topics.add(Focus.hintedAt(doubt, grading)));
        for (StageFinding decider : staging.code().restsOn()) {
            if (staging.finding(decider)
                    .filter(finding -> !finding.isDecisive())
                    .isPresent()) {
                topics.add(decider == StageFinding.NORMAL ? Focus.lesions(grading) : decider.biomarkers());
            }
        }
        // What casts doubt on a mild stage is graver than that stage, and so comes first.
        boolean mild = staging.stage() == Stage.NORMAL || staging.stage() == Stage.EARLY_INTERMEDIATE;
        topics.add(mild ? topics.size() : 0, Focus.behindTheStage(grading));
        return topics;
    }

    /**
     * Returns how far the result is from being overturned, from 0 to 1: by a deciding finding that is near a toss-up, or by a
     * B-scan that shows what the stage leaves out.
     */
    private static double firmness(Grading grading) {
        Staging staging = grading.staging();
        List<StageFinding> deciders = staging.code().restsOn();
        // The published margin stays high when the dropout runs take opposite sides, and those scans most need a look.
        DoubleStream margins = staging.findings().entrySet().stream()
                .filter(finding -> deciders.isEmpty() || deciders.contains(finding.getKey()))
                .mapToDouble(finding -> finding.getValue().runs().marginOfMean());
        List<Label> leftOut = new ArrayList<>();
        staging.doubts().forEach(doubt -> leftOut.addAll(Focus.hintedAt(doubt, grading)));
        Visit.unstagedIn(grading).forEach(finding -> leftOut.addAll(finding.biomarkers()));
        return Math.min(margins.min().orElse(1), 1 - strongest(grading, leftOut));
    }

    /** Returns the highest probability with which any of some biomarkers is called present, or 0. */
    private static double strongest(Grading grading, List<Label> labels) {
        return Focus.on(grading, labels).stream()
                .map(Focus::finding)
                .filter(finding -> finding.isPresent())
                .mapToDouble(finding -> finding.probability().orElse(0))
                .findFirst()
                .orElse(0);
    }

    private static String findingOf(Label label) {
        return Arrays.stream(StageFinding.values())
                .filter(finding -> finding.biomarkers().stream().anyMatch(label::equals))
                .map(Enum::name)
                .findFirst()
                .orElse(label.name());
    }
}
