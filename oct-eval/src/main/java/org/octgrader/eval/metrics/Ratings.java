package org.octgrader.eval.metrics;

import java.util.Arrays;
import java.util.List;
import java.util.OptionalDouble;
import java.util.function.ToDoubleBiFunction;
import java.util.stream.IntStream;

/**
 * Agreement among any number of raters, not all of whom need have rated each case. A case with one rating says nothing of
 * agreement, so it counts in no figure, not even towards the agreement that is expected by chance.
 */
public final class Ratings {
    /** What the categories mean, and so how far apart Krippendorff's alpha takes them to be. */
    public enum Scale {
        /** Names: all are equally far apart. */
        NOMINAL,
        /** Ranks: further apart the more ratings lie between them. */
        ORDINAL,
        /** Evenly spaced numbers. */
        INTERVAL
    }

    private final int categories;
    // Sums over the cases with two ratings or more: of each category's share, of the share of pairs of raters that
    // agree,
    // and Krippendorff's coincidences.
    private final double[] shares;
    private final double agreement;
    private final double[][] coincidences;
    private final int paired;

    private Ratings(int[][] counts) {
        categories = counts.length == 0 ? 0 : counts[0].length;
        shares = new double[categories];
        coincidences = new double[categories][categories];

        int pairedCases = 0;
        double agreeing = 0;
        for (int[] row : counts) {
            Numbers.requireSameLength(categories, row.length);
            Numbers.require(Arrays.stream(row).allMatch(count -> count >= 0), "a count is negative");
            double raters = Arrays.stream(row).sum();

            pairedCases += raters > 1 ? 1 : 0;

            for (int c = 0; c < categories && raters > 1; c++) {
                shares[c] += row[c] / raters;
                agreeing += row[c] * (row[c] - 1.0) / (raters * (raters - 1));
                for (int k = 0; k < categories; k++) {
                    coincidences[c][k] += row[c] * (row[k] - (c == k ? 1.0 : 0.0)) / (raters - 1);
                }
            }
        }

        paired = pairedCases;
        agreement = agreeing;
    }

    /** Takes, for each case, the number of raters who chose each category. */
    public static Ratings ofCounts(int[][] counts) {
        return new Ratings(counts);
    }

    /** Takes each rater's grades of one label. */
    public static Ratings of(List<Grades> raters) {
        int[][] counts = new int[raters.isEmpty() ? 0 : raters.get(0).size()][2];
        for (Grades rater : raters) {
            Numbers.requireSameLength(counts.length, rater.size());
            for (int i = 0; i < counts.length; i++) {
                counts[i][rater.isPresent(i) ? 1 : 0] += rater.isKnown(i) ? 1 : 0;
            }
        }
        return new Ratings(counts);
    }

    /** Returns Fleiss' kappa, in Gwet's generalisation where the number of raters varies between cases. */
    public OptionalDouble fleissKappa() {
        return beyond(chanceOfSameCategory());
    }

    /** Returns Gwet's AC1, which unlike kappa stays high when raters agree that a finding is rare. */
    public OptionalDouble gwetAc1() {
        return beyond((1 - chanceOfSameCategory()) / (categories - 1));
    }

    /** Returns Krippendorff's alpha. */
    public OptionalDouble krippendorffAlpha(Scale scale) {
        double[] totals = Arrays.stream(coincidences)
                .mapToDouble(row -> Arrays.stream(row).sum())
                .toArray();
        double observed = sumOverPairs((c, k) -> coincidences[c][k] * distance(scale, totals, c, k));
        double expected = sumOverPairs((c, k) -> totals[c] * totals[k] * distance(scale, totals, c, k));
        return Numbers.defined(1 - (Arrays.stream(totals).sum() - 1) * observed / expected);
    }

    private static double distance(Scale scale, double[] totals, int c, int k) {
        double apart = switch (scale) {
            case NOMINAL -> c == k ? 0 : 1;
            case INTERVAL -> c - k;
            case ORDINAL ->
                Arrays.stream(totals, Math.min(c, k), Math.max(c, k) + 1).sum() - (totals[c] + totals[k]) / 2;
        };
        return apart * apart;
    }

    private double sumOverPairs(ToDoubleBiFunction<Integer, Integer> term) {
        return IntStream.range(0, categories * categories)
                .mapToDouble(pair -> term.applyAsDouble(pair / categories, pair % categories))
                .sum();
    }

    private double chanceOfSameCategory() {
        return Arrays.stream(shares).map(sum -> sum / paired * (sum / paired)).sum();
    }

    private OptionalDouble beyond(double chance) {
        return Numbers.ratio(agreement / paired - chance, 1 - chance);
    }

    @Override
    public String toString() {
        return "Fleiss' kappa " + Numbers.text(fleissKappa()) + " on " + paired + " cases";
    }
}
