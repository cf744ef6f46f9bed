package org.octgrader.eval.metrics;

import java.util.Arrays;
import java.util.function.Function;
import java.util.stream.IntStream;

/** Scores set against a reference and sorted once, so that the curve of a resample takes linear time. */
public final class Ranking {
    private final Grades reference;
    private final int[] cases;
    private final boolean[] truth;
    private final int[] levels;
    private final double[] distinctScores;
    private final RocCurve roc;

    private Ranking(Grades reference, double[] scores) {
        Numbers.requireSameLength(reference.size(), scores.length);
        this.reference = reference;
        cases = IntStream.range(0, scores.length)
                .filter(i -> reference.isKnown(i) && !Double.isNaN(scores[i]))
                .toArray();
        truth = new boolean[cases.length];
        double[] known = new double[cases.length];
        for (int i = 0; i < cases.length; i++) {
            truth[i] = reference.isPresent(cases[i]);
            known[i] = scores[cases[i]] + 0.0; // Adding zero ties -0.0 with 0.0.
        }
        roc = RocCurve.of(truth, known);
        distinctScores = roc.distinctScores();
        levels = Arrays.stream(known)
                .mapToInt(score -> Arrays.binarySearch(distinctScores, score))
                .toArray();
    }

    /** Ranks the cases that have both a grade and a score; NaN stands for no score. */
    public static Ranking of(Grades reference, double[] scores) {
        return new Ranking(reference, scores);
    }

    /** Returns the curve with each case counted once. */
    public RocCurve roc() {
        return roc;
    }

    /** Returns the curve with each case counted as often as it was drawn. */
    public RocCurve roc(BootstrapSample sample) {
        sample.requireSize(reference.size());
        int[] counts = new int[2 * distinctScores.length];
        for (int i = 0; i < cases.length; i++) {
            counts[2 * levels[i] + (truth[i] ? 1 : 0)] += sample.weight(cases[i]);
        }
        RocCurve curve = new RocCurve(distinctScores.length);
        for (int level = distinctScores.length - 1; level >= 0; level--) {
            if (counts[2 * level] + counts[2 * level + 1] > 0) {
                curve.add(distinctScores[level], counts[2 * level + 1], counts[2 * level]);
            }
        }
        return curve;
    }

    /**
     * Returns a function from a resample of this bootstrap to the areas under its curve. That is several times as fast as
     * {@link #roc(BootstrapSample)}, because no curve is built. Use the function on one thread at a time.
     */
    public Function<BootstrapSample, Areas> areas(Bootstrap bootstrap) {
        Groups patients = bootstrap.groups();
        Numbers.requireSameLength(reference.size(), patients.cases());
        RankedPatients ranked = new RankedPatients(
                distinctScores.length,
                levels,
                truth,
                Arrays.stream(cases).map(patients::of).toArray());
        return sample -> ranked.areas(sample.timesOf(patients));
    }

    /** Returns the calibration of the same cases, whose scores must be probabilities. */
    public Calibration calibration(int bins) {
        return Calibration.of(
                truth, Arrays.stream(levels).mapToDouble(i -> distinctScores[i]).toArray(), bins);
    }

    /** Returns each case's share of the AUC, for the cases of one class in order. */
    double[] placements(boolean positive) {
        return IntStream.range(0, cases.length)
                .filter(i -> truth[i] == positive)
                .mapToDouble(i -> roc.placement(levels[i], positive))
                .toArray();
    }
}
