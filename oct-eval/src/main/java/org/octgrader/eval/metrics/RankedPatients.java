package org.octgrader.eval.metrics;

import java.util.stream.IntStream;

/**
 * The patient of each case, from the highest score down, so that the areas of a resample take one pass in order. Not
 * thread-safe.
 */
final class RankedPatients {
    private final int[] positives;
    private final int[] negatives;
    // For each positive: how many negatives score higher, and how many cases of each class score no lower.
    private final int[] negativesAbove;
    private final int[] negativesFrom;
    private final int[] positivesFrom;
    // Scratch space: the weight of the first so many negatives.
    private final int[] alarms;

    /** Takes, for each case, the index of its score among the ascending distinct ones, its class and its patient. */
    RankedPatients(int levelCount, int[] levels, boolean[] truth, int[] patients) {
        // By level, the cases of a class at that level or above.
        int[][] from = new int[2][levelCount + 1];
        for (int i = 0; i < levels.length; i++) {
            from[truth[i] ? 1 : 0][levels[i]]++;
        }
        for (int[] counts : from) {
            for (int level = levelCount - 1; level >= 0; level--) {
                counts[level] += counts[level + 1];
            }
        }
        negatives = new int[from[0][0]];
        positives = new int[from[1][0]];
        alarms = new int[negatives.length + 1];
        int[] levelOfPositive = new int[positives.length];
        int[][] next = {from[0].clone(), from[1].clone()};
        for (int i = 0; i < levels.length; i++) {
            if (truth[i]) {
                int rank = --next[1][levels[i]];
                positives[rank] = patients[i];
                levelOfPositive[rank] = levels[i];
            } else {
                negatives[--next[0][levels[i]]] = patients[i];
            }
        }
        negativesAbove =
                IntStream.of(levelOfPositive).map(level -> from[0][level + 1]).toArray();
        negativesFrom =
                IntStream.of(levelOfPositive).map(level -> from[0][level]).toArray();
        positivesFrom =
                IntStream.of(levelOfPositive).map(level -> from[1][level]).toArray();
    }

    /** Returns the areas where each patient counts a number of times. */
    Areas areas(int[] times) {
        accumulate(negatives, times, alarms);
        long allNegatives = alarms[negatives.length];
        long twiceArea = 0;
        double precisions = 0;
        int hits = 0;
        int hitsAbove = 0;
        for (int rank = 0; rank < positives.length; rank++) {
            hits += times[positives[rank]];
            if (positivesFrom[rank] == rank + 1) {
                int gained = hits - hitsAbove;
                int falsePositives = alarms[negativesFrom[rank]];
                twiceArea += gained * (2 * allNegatives - falsePositives - alarms[negativesAbove[rank]]);
                precisions += gained * (hits / (double) Math.max(1, hits + falsePositives));
                hitsAbove = hits;
            }
        }
        return new Areas(Numbers.ratio((double) twiceArea, 2.0 * hits * allNegatives), Numbers.ratio(precisions, hits));
    }

    private static void accumulate(int[] patients, int[] times, int[] totals) {
        int total = 0;
        for (int i = 0; i < patients.length; i++) {
            total += times[patients[i]];
            totals[i + 1] = total;
        }
    }
}
