package org.octgrader.eval.metrics;

import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import java.util.OptionalDouble;
import java.util.stream.IntStream;

/** How well scores rank positives above negatives, with each distinct score as a threshold. */
public final class RocCurve {
    // Point 0 calls nothing positive; the thresholds fall from there, and the counts are cumulative.
    private final double[] thresholds;
    private final int[] truePositives;
    private final int[] falsePositives;
    private int last;

    /** Starts a curve that its creator fills by {@link #add} before anyone else sees it. */
    RocCurve(int capacity) {
        thresholds = new double[capacity + 1];
        truePositives = new int[capacity + 1];
        falsePositives = new int[capacity + 1];
        thresholds[0] = Double.POSITIVE_INFINITY;
    }

    /**
     * Ranks the scores; higher means more likely positive.
     *
     * @throws IllegalArgumentException if the lengths differ or a score is not finite
     */
    public static RocCurve of(boolean[] truth, double[] scores) {
        Numbers.requireSameLength(truth.length, scores.length);
        int count = 0;
        for (boolean positive : truth) {
            count += positive ? 1 : 0;
        }
        double[][] byClass = {new double[truth.length - count], new double[count]};
        int[] filled = new int[2];
        for (int i = 0; i < truth.length; i++) {
            Numbers.require(Double.isFinite(scores[i]), "a score is not finite");
            int side = truth[i] ? 1 : 0;
            byClass[side][filled[side]++] = scores[i] + 0.0; // Adding zero ties -0.0 with 0.0.
        }
        Arrays.sort(byClass[0]);
        Arrays.sort(byClass[1]);
        return merge(byClass[1], byClass[0]);
    }

    private static RocCurve merge(double[] positives, double[] negatives) {
        RocCurve curve = new RocCurve(positives.length + negatives.length);
        int p = positives.length;
        int n = negatives.length;
        while (p + n > 0) {
            double positive = p > 0 ? positives[p - 1] : Double.NEGATIVE_INFINITY;
            double negative = n > 0 ? negatives[n - 1] : Double.NEGATIVE_INFINITY;
            int taken = positive > negative ? 1 : 0;
            curve.add(Math.max(positive, negative), taken, 1 - taken);
            p -= taken;
            n -= 1 - taken;
        }
        return curve;
    }

    /** Adds cases whose score is no higher than any before. */
    void add(double score, int positives, int negatives) {
        int point = score == thresholds[last] ? last : last + 1;
        thresholds[point] = score;
        truePositives[point] = truePositives[last] + positives;
        falsePositives[point] = falsePositives[last] + negatives;
        last = point;
    }

    /** Returns the area under the curve, in which a tie counts half; undefined with one class only. */
    public OptionalDouble auc() {
        long twiceArea = 0;
        for (int i = 1; i <= last; i++) {
            twiceArea += (falsePositives[i] - falsePositives[i - 1]) * ((long) truePositives[i] + truePositives[i - 1]);
        }
        return Numbers.ratio((double) twiceArea, 2.0 * positives() * negatives());
    }

    /** Returns the step-wise area under the precision-recall curve; undefined with no positive. */
    public OptionalDouble averagePrecision() {
        double sum = 0;
        for (int i = 1; i <= last; i++) {
            double precision = truePositives[i] / ((double) truePositives[i] + falsePositives[i]);
            sum += (truePositives[i] - truePositives[i - 1]) * precision;
        }
        return Numbers.ratio(sum, positives());
    }

    /**
     * Returns the observed score with the greatest sensitivity plus specificity, the highest of them on a tie; nothing
     * with one class only.
     */
    public Optional<OperatingPoint> youden() {
        if (!hasBothClasses()) {
            return Optional.empty();
        }
        int best = 1;
        for (int i = 2; i <= last; i++) {
            best = scaledYouden(i) > scaledYouden(best) ? i : best;
        }
        return Optional.of(point(best));
    }

    /** Returns the best true positive rate whose false positive rate is at most the limit, without interpolation. */
    public OptionalDouble truePositiveRateAt(double falsePositiveRate) {
        Numbers.require(falsePositiveRate >= 0 && falsePositiveRate <= 1, "not a rate: " + falsePositiveRate);
        if (!hasBothClasses()) {
            return OptionalDouble.empty();
        }
        int i = last;
        while ((double) falsePositives[i] / negatives() > falsePositiveRate) {
            i--;
        }
        return point(i).confusion().sensitivity();
    }

    /** Returns every point, from an infinite threshold that calls nothing down to the lowest score. */
    public List<OperatingPoint> points() {
        return IntStream.rangeClosed(0, last).mapToObj(this::point).toList();
    }

    /** Returns the distinct scores in ascending order. */
    double[] distinctScores() {
        double[] scores = new double[last];
        Arrays.setAll(scores, i -> thresholds[last - i]);
        return scores;
    }

    /** Returns the share of the other class that a case outranks correctly, by its index in the distinct scores. */
    double placement(int level, boolean positive) {
        int i = last - level;
        return positive
                ? 1 - ((double) falsePositives[i] + falsePositives[i - 1]) / 2 / negatives()
                : ((double) truePositives[i] + truePositives[i - 1]) / 2 / positives();
    }

    // In integers, so that equal values tie exactly.
    private long scaledYouden(int i) {
        return (long) truePositives[i] * negatives() - (long) falsePositives[i] * positives();
    }

    private OperatingPoint point(int i) {
        int hits = truePositives[i];
        int alarms = falsePositives[i];
        return new OperatingPoint(
                thresholds[i], new BinaryConfusion(hits, alarms, positives() - hits, negatives() - alarms));
    }

    private boolean hasBothClasses() {
        return positives() > 0 && negatives() > 0;
    }

    private int positives() {
        return truePositives[last];
    }

    private int negatives() {
        return falsePositives[last];
    }

    @Override
    public String toString() {
        return "AUC " + Numbers.text(auc()) + " on " + positives() + " positives and " + negatives() + " negatives";
    }
}
