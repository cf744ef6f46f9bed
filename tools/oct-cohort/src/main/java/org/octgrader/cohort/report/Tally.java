package org.octgrader.cohort.report;

import java.util.Collections;
import java.util.EnumMap;
import java.util.EnumSet;
import java.util.Map;
import java.util.Set;
import java.util.TreeSet;
import org.octgrader.staging.Stage;
import org.octgrader.staging.StageFinding;
import org.octgrader.staging.Staging;

/** The counts of a report. Not thread-safe. */
public final class Tally {
    final Map<Stage, Long> stages = new EnumMap<>(Stage.class);
    final Map<Stage, Long> confident = new EnumMap<>(Stage.class);
    final Map<Stage, Long> screened = new EnumMap<>(Stage.class);
    final Map<Stage, Long> eyes = new EnumMap<>(Stage.class);
    private final Set<String> evidence = new TreeSet<>();
    private final Set<StageFinding> assessed = EnumSet.noneOf(StageFinding.class);
    long scans;
    long lowQuality;
    long unplaced;
    long failures;

    Tally() {}

    /** Returns how many scans have a result. */
    public long scans() {
        return scans;
    }

    /** Returns how many of them the quality filter dropped. */
    public long lowQuality() {
        return lowQuality;
    }

    /** Returns how many of them lack a patient, an eye or a date. */
    public long unplaced() {
        return unplaced;
    }

    /** Returns how many files or series failed. */
    public long failures() {
        return failures;
    }

    /** Returns how many eyes have a timeline. */
    public long eyes() {
        return eyes.values().stream().mapToLong(Long::longValue).sum();
    }

    /** Returns the scans in each stage, after the quality filter and the screening policy. */
    public Map<Stage, Long> screenedStages() {
        return Collections.unmodifiableMap(screened);
    }

    /** Returns the findings that were assessed in no scan. */
    public Set<StageFinding> notAssessed() {
        Set<StageFinding> missing = EnumSet.allOf(StageFinding.class);
        missing.removeAll(assessed);
        return missing;
    }

    /** Returns what the stager was checked against, in words. */
    public String evidence() {
        return String.join("; ", evidence);
    }

    void count(Staging staging, Stage afterScreening) {
        stages.merge(staging.stage(), 1L, Long::sum);
        confident.merge(staging.stage(), staging.confident() ? 1L : 0L, Long::sum);
        screened.merge(afterScreening, 1L, Long::sum);
        assessed.addAll(staging.findings().keySet());
        evidence.add(staging.evidence());
    }
}
