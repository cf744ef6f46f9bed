package org.octgrader.cohort;

import java.util.Arrays;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.StringJoiner;
import java.util.stream.Collectors;
import org.octgrader.staging.Stage;
import org.octgrader.staging.StageFinding;

/**
 * The counts of a finished cohort. A scan is one series. Immutable.
 *
 * @param scans the scans with a result
 * @param work how many of them this run graded, and why
 * @param failures the files and series that could not be graded
 * @param unrelatedFiles the files that belong to no scan
 * @param lowQuality the scans that the quality filter dropped, which are in none of the counts below
 * @param stages the scans in each stage, after screening; a stage with none has no entry
 * @param notAssessed the findings that were assessed in no scan, so that their stages cannot occur
 * @param evidence what the stager was checked against, in words
 * @param eyes the eyes with a timeline
 * @param unplaced the scans that are in no timeline, for want of a patient, an eye or a date
 */
public record CohortSummary(
        long scans,
        Work work,
        long failures,
        long unrelatedFiles,
        long lowQuality,
        Map<Stage, Long> stages,
        Set<StageFinding> notAssessed,
        String evidence,
        long eyes,
        long unplaced) {
    /**
     * What one run graded.
     *
     * @param graded all the scans that it graded
     * @param changed those whose file had changed since an earlier run
     * @param otherSettings those that an earlier run had graded with another bundle or other options
     */
    public record Work(long graded, long changed, long otherSettings) {}

    /** Copies the collections. */
    public CohortSummary {
        stages = Map.copyOf(stages);
        notAssessed = Set.copyOf(notAssessed);
    }

    @Override
    public String toString() {
        StringJoiner lines = new StringJoiner("\n").add(line(scans, "scans"));
        addAny(lines, scans - work.graded(), "kept from an earlier run");
        addAny(lines, work.changed(), "graded again, as the file has changed");
        addAny(lines, work.otherSettings(), "graded again, as OctGrader, the bundle or the options have changed");
        addAny(lines, lowQuality, "left out for low quality");
        Arrays.stream(Stage.values())
                .forEach(stage -> addAny(lines, stages.getOrDefault(stage, 0L), stage.description()));
        lines.add(line(eyes, "eyes with a timeline"));
        addAny(lines, unplaced, "scans in no timeline; see unplaced.csv");
        lines.add(line(failures, failures == 0 ? "failures" : "failures; see failures.csv"));
        lines.add(line(unrelatedFiles, "unrelated files"));
        if (!notAssessed.isEmpty()) {
            lines.add(notAssessed.stream()
                    .sorted()
                    .map(StageFinding::description)
                    .collect(Collectors.joining(", ", "Not assessed: ", "")));
        }
        return lines + (evidence.isEmpty() ? "" : "\nEvidence: " + evidence);
    }

    private static void addAny(StringJoiner lines, long count, String words) {
        if (count > 0) {
            lines.add(line(count, "  " + words));
        }
    }

    private static String line(long count, String words) {
        return String.format(Locale.ROOT, "%,9d  %s", count, words);
    }
}
