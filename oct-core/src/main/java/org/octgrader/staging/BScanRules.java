package org.octgrader.staging;

import java.util.List;
import java.util.stream.IntStream;

/** The baselines of Leingang et al. (2023), which call a volume from its B-scans by a fixed rule. */
public final class BScanRules {
    private BScanRules() {}

    /** Returns whether any B-scan is positive. */
    public static boolean any(List<Boolean> positive) {
        return positive.contains(true);
    }

    /** Returns whether at least this percentage of the B-scans, and at least one, is positive. */
    public static boolean atLeastPercent(List<Boolean> positive, int percent) {
        if (percent < 0 || percent > 100) {
            throw new IllegalArgumentException("Not a percentage: " + percent);
        }
        long count = positive.stream().filter(Boolean::booleanValue).count();
        return count > 0 && 100 * count >= (long) percent * positive.size();
    }

    /** Returns whether the central B-scan is positive. */
    public static boolean central(List<Boolean> positive) {
        return positive.get(positive.size() / 2);
    }

    /**
     * Returns the indices of the central B-scan and of {@code eitherSide} more on each side, 2% of the volume apart.
     *
     * @throws IllegalArgumentException if they do not fit in the volume
     */
    public static List<Integer> centralSelection(int bScans, int eitherSide) {
        int step = Math.max(1, (2 * bScans + 50) / 100);
        int centre = bScans / 2;
        if (eitherSide < 0 || centre + (long) eitherSide * step >= bScans) {
            throw new IllegalArgumentException(
                    eitherSide + " B-scans either side of the centre do not fit in a volume of " + bScans);
        }
        return IntStream.rangeClosed(-eitherSide, eitherSide)
                .mapToObj(offset -> centre + offset * step)
                .toList();
    }
}
