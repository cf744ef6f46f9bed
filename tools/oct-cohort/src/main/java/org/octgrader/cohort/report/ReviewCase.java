package org.octgrader.cohort.report;

import static org.octgrader.cohort.report.Column.optional;
import static org.octgrader.cohort.report.Column.required;

import java.time.LocalDate;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Collectors;
import org.octgrader.cohort.scan.CohortScan;
import org.octgrader.cohort.scan.Subject;
import org.octgrader.staging.StageFinding;
import org.octgrader.staging.Staging;
import org.octgrader.staging.VolumeFinding;
import org.octgrader.timeline.Onset;

/**
 * Something for a person to check: a conversion, which has a scan before it, or a stage that is not confident.
 *
 * @param priority the lower, the sooner, among cases of one kind
 */
record ReviewCase(
        Subject subject,
        double priority,
        String claim,
        Staging staging,
        StageFinding finding,
        Pointer scan,
        Optional<Pointer> before) {
    static final List<Column<ReviewCase>> COLUMNS = List.of(
            required("kind", String.class, row -> row.before().isPresent() ? "CONVERSION" : "NOT_CONFIDENT"),
            required("priority", Double.class, ReviewCase::priority),
            optional("patient", String.class, row -> row.subject().patient()),
            optional("eye", String.class, row -> row.subject().eye().map(Enum::name)),
            optional("date", LocalDate.class, row -> row.scan().date()),
            required("image", String.class, row -> row.scan().image()),
            required("series", Integer.class, row -> row.scan().series()),
            required("finding", String.class, row -> row.finding().name()),
            required(
                    "bscans",
                    String.class,
                    row -> row.scan().bScans().stream().map(String::valueOf).collect(Collectors.joining(" "))),
            required("claim", String.class, ReviewCase::claim),
            optional("image_before", String.class, row -> row.before().map(Pointer::image)),
            optional("series_before", Integer.class, row -> row.before().map(Pointer::series)));

    /** Late conversions come before early ones, and among each the likelier first. */
    static ReviewCase ofConversion(Subject subject, Onset onset, Pointer before, Pointer scan) {
        int doubt = switch (onset.certainty()) {
            case CONFIDENT -> 0;
            case LIKELY -> 1;
            case SUSPECTED -> 2;
            case NOT_SEEN_AGAIN -> 3;
        };
        return new ReviewCase(
                subject,
                doubt + (onset.finding().isLate() ? 0 : 4),
                onset.toString(),
                onset.firstWith().staging(),
                onset.finding(),
                scan,
                Optional.of(before));
    }

    /** Returns the case of a scan's least certain finding, if it has findings and its stage is not confident. */
    static Optional<ReviewCase> ofDoubt(CohortScan scan) {
        Staging staging = scan.grading().staging();
        // The published margin stays high when the dropout runs take opposite sides, and those scans most need a look.
        Optional<Map.Entry<StageFinding, VolumeFinding>> weakest = staging.findings().entrySet().stream()
                .min(Comparator.comparingDouble(entry -> entry.getValue().runs().marginOfMean()));
        return weakest.filter(entry -> !staging.confident())
                .map(entry -> new ReviewCase(
                        scan.subject(),
                        entry.getValue().runs().marginOfMean(),
                        entry.getKey().description() + " " + entry.getValue(),
                        staging,
                        entry.getKey(),
                        Pointer.to(scan, entry.getKey()),
                        Optional.empty()));
    }
}
