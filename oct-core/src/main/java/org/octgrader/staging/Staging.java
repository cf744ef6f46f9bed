package org.octgrader.staging;

import com.fasterxml.jackson.annotation.JsonValue;
import java.util.Arrays;
import java.util.Collections;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import org.octgrader.grading.Call;
import org.octgrader.host.JsonMappers;
import org.octgrader.notice.Notice;

/**
 * The stage of a volume, and what it rests on. Immutable.
 *
 * @param stage the stage
 * @param confident whether the stage rests on findings, and there is no doubt about it
 * @param code why this stage
 * @param reason why this stage, and any doubts, in words
 * @param doubts what speaks against the stage: a low margin, hints of a worse stage, too little coverage, or a scan that
 *     the bundle was never checked on
 * @param coverage whether enough was graded to rule anything out; a result of format 1 did not record it
 * @param findings the assessed findings; one that is not assessed has no entry
 * @param bScanClasses for each B-scan, the assessed findings that it shows; no entries where no stager ran
 * @param evidence what the stager was checked against, in words
 */
public record Staging(
        Stage stage,
        boolean confident,
        StageReason code,
        String reason,
        List<Notice> doubts,
        Optional<Coverage> coverage,
        Map<StageFinding, VolumeFinding> findings,
        List<Set<StageFinding>> bScanClasses,
        String evidence) {
    /** How many of the two late findings, fluid and atrophy, have a confident call. */
    public enum LateConfidence {
        /** Both. */
        BOTH,
        /** Exactly one. */
        ONE,
        /** Neither. */
        NEITHER
    }

    /** Copies the collections. */
    public Staging {
        Map<StageFinding, VolumeFinding> ordered = new EnumMap<>(StageFinding.class);
        ordered.putAll(findings);
        findings = Collections.unmodifiableMap(ordered);
        bScanClasses = bScanClasses.stream().map(Set::copyOf).toList();
        doubts = List.copyOf(doubts);
    }

    /** Makes a stage whose reason and doubts are known in words only, as in a result of format 1. */
    public Staging(
            Stage stage,
            boolean confident,
            String reason,
            Map<StageFinding, VolumeFinding> findings,
            List<Set<StageFinding>> bScanClasses,
            String evidence) {
        this(
                stage,
                confident,
                StageReason.UNRECORDED,
                reason,
                List.of(),
                Optional.empty(),
                findings,
                bScanClasses,
                evidence);
    }

    /** Returns a finding with its uncertainty, or nothing where it is not assessed. */
    public Optional<VolumeFinding> finding(StageFinding finding) {
        return Optional.ofNullable(findings.get(finding));
    }

    /** Returns a finding's call. */
    public Call call(StageFinding finding) {
        return finding(finding).map(VolumeFinding::call).orElse(Call.NOT_ASSESSED);
    }

    /** Returns the findings that are not assessed. */
    public List<StageFinding> notAssessed() {
        return Arrays.stream(StageFinding.values())
                .filter(finding -> !findings.containsKey(finding))
                .toList();
    }

    /** Returns how many of the late findings have a confident call; one that is not assessed has none. */
    public LateConfidence lateConfidence() {
        long confidentCalls = findings.entrySet().stream()
                .filter(entry -> entry.getKey().isLate() && entry.getValue().isConfident())
                .count();
        return confidentCalls == 2
                ? LateConfidence.BOTH
                : confidentCalls == 1 ? LateConfidence.ONE : LateConfidence.NEITHER;
    }

    /** Returns the stage with its confidence and what was not assessed, such as "normal; atrophy not assessed". */
    public String summary() {
        if (findings.isEmpty()) {
            return stage.description();
        }
        String missing = notAssessed().stream().map(StageFinding::description).collect(Collectors.joining(", "));
        return stage.description()
                + (confident ? "" : ", not confident")
                + (missing.isEmpty() ? "" : "; " + missing + " not assessed");
    }

    @JsonValue
    Object refuseJson() {
        return JsonMappers.refuse(this);
    }

    @Override
    public String toString() {
        return summary() + " (" + reason + ")" + (findings.isEmpty() ? "" : "; " + evidence);
    }
}
