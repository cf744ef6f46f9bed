package org.octgrader.eval.study;

import java.util.HashMap;
import java.util.Locale;
import java.util.Map;

/**
 * The choices of a study. Start from {@link #DEFAULTS}.
 *
 * @param bootstrapSamples the resamples behind each interval, up to 100,000; 0 for no intervals
 * @param seed the seed of the resamples and splits
 * @param thresholds by label, the probability from which a prediction is present. A label with no entry follows the
 *     table's {@code present} column or, where there is none, a threshold of 0.5
 * @param keepUnagreed whether a grader study keeps the images on which no label won the vote
 * @param volumes whether to study the rows for whole volumes, which adds the staging study to an evaluation
 * @param groupColumn the column of the grades by which a model's calls are counted
 */
public record StudyOptions(
        int bootstrapSamples,
        long seed,
        Map<String, Double> thresholds,
        boolean keepUnagreed,
        boolean volumes,
        String groupColumn) {
    /** 2,000 resamples from seed 1, the model's own calls, unagreed images dropped, B-scans, groups by "class". */
    public static final StudyOptions DEFAULTS = new StudyOptions(2000, 1, Map.of(), false, false, "class");

    /** Refuses a value out of range. */
    public StudyOptions {
        if (bootstrapSamples < 0 || bootstrapSamples > 100_000) {
            throw new IllegalArgumentException("Bootstrap samples must be from 0 to 100000, not " + bootstrapSamples);
        }
        thresholds = Map.copyOf(thresholds);
        if (!thresholds.values().stream().allMatch(value -> value >= 0 && value <= 1)) {
            throw new IllegalArgumentException("Thresholds must be from 0 to 1, not " + thresholds);
        }
        groupColumn = groupColumn.toLowerCase(Locale.ROOT);
    }

    /** Returns a copy with another number of resamples and seed. */
    public StudyOptions withBootstrap(int samples, long seed) {
        return new StudyOptions(samples, seed, thresholds, keepUnagreed, volumes, groupColumn);
    }

    /** Returns a copy that calls a label present from this probability. Choose it on other data than the study's. */
    public StudyOptions withThreshold(String label, double threshold) {
        Map<String, Double> changed = new HashMap<>(thresholds);
        changed.put(label.toUpperCase(Locale.ROOT), threshold);
        return new StudyOptions(bootstrapSamples, seed, changed, keepUnagreed, volumes, groupColumn);
    }

    /** Returns a copy that keeps, or drops, the images on which no label won the vote. */
    public StudyOptions withKeepUnagreed(boolean keep) {
        return new StudyOptions(bootstrapSamples, seed, thresholds, keep, volumes, groupColumn);
    }

    /** Returns a copy that studies the rows for volumes, or for B-scans, of a table that has both. */
    public StudyOptions withVolumes(boolean wholeVolumes) {
        return new StudyOptions(bootstrapSamples, seed, thresholds, keepUnagreed, wholeVolumes, groupColumn);
    }

    /** Returns a copy that counts calls by another column. */
    public StudyOptions withGroupColumn(String column) {
        return new StudyOptions(bootstrapSamples, seed, thresholds, keepUnagreed, volumes, column);
    }
}
