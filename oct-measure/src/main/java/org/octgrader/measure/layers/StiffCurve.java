package org.octgrader.measure.layers;

import java.util.Arrays;

/**
 * Finds the curve that collects the highest score while bending little. Unlike a {@link BestPath}, which pays for
 * slope, it pays for curvature: it carries on in its direction under a detachment, as the wall of the eye does. The
 * curve is straight between knots, and the search is exact over the row and the slope at each knot.
 */
final class StiffCurve {
    private static final int SEGMENT = FlatScan.columns(375);

    /** In rows over one segment. */
    private static final int STEEPEST = 28;

    private static final int SHARPEST_TURN = 14;

    /**
     * The curvatures, per millimetre, whose cost cancels a perfect score. The back of the eye is a bowl, so a dome is
     * the less likely.
     */
    private static final double BOWL = 0.28;

    private static final double DOME = 0.08;

    private static final int SLOPES = 2 * STEEPEST + 1;

    private StiffCurve() {}

    /**
     * Returns a row for each column.
     *
     * @param scores by column and then row, at most 1
     * @param shifts the rows by which each column was moved up; curvature is that of the scan before flattening
     */
    static float[] through(float[][] scores, float[] shifts) {
        int rows = scores[0].length;
        int segments = Math.max(2, Math.round((scores.length - 1f) / SEGMENT));
        int[] knots = new int[segments + 1];
        Arrays.setAll(knots, knot -> knot * (scores.length - 1) / segments);
        // The best total of a curve that reaches a knot with a slope at a row.
        float[][][] totals = new float[segments + 1][SLOPES][rows];
        float[][] costs = new float[segments + 1][];
        float[] best = new float[rows];
        for (int knot = 1; knot <= segments; knot++) {
            costs[knot] = knot == 1 ? new float[2 * SHARPEST_TURN + 1] : turnCosts(knots, knot - 1, shifts);
            for (int slope = 0; slope < SLOPES; slope++) {
                Arrays.fill(best, Float.NEGATIVE_INFINITY);
                for (int before = firstBefore(slope); before <= lastBefore(slope); before++) {
                    float cost = costs[knot][slope - before + SHARPEST_TURN];
                    float[] previous = totals[knot - 1][before];
                    for (int y = 0; y < rows; y++) {
                        best[y] = Math.max(best[y], previous[y] - cost);
                    }
                }
                extend(best, scores, knots[knot - 1], knots[knot], slope - STEEPEST, totals[knot][slope]);
            }
        }
        return traceBack(totals, costs, knots);
    }

    /** Adds the scores along one segment, from every row at which it can start. */
    private static void extend(float[] atStart, float[][] scores, int from, int to, int drop, float[] atEnd) {
        int first = Math.max(0, -drop);
        int end = Math.min(atStart.length, atStart.length - drop);
        Arrays.fill(atEnd, Float.NEGATIVE_INFINITY);
        for (int x = from + 1; x <= to; x++) {
            int offset = Math.round((float) drop * (x - from) / (to - from));
            float[] column = scores[x];
            for (int y = first; y < end; y++) {
                atStart[y] += column[y + offset];
            }
        }
        if (end > first) {
            System.arraycopy(atStart, first, atEnd, first + drop, end - first);
        }
    }

    private static float[] turnCosts(int[] knots, int knot, float[] shifts) {
        double length = (knots[knot + 1] - knots[knot - 1]) / 2.0;
        double flattenedTurn =
                length * (slope(shifts, knots[knot], knots[knot + 1]) - slope(shifts, knots[knot - 1], knots[knot]));
        double lengthMm = length * FlatScan.COLUMN_UM / 1000;
        float[] costs = new float[2 * SHARPEST_TURN + 1];
        for (int turn = -SHARPEST_TURN; turn <= SHARPEST_TURN; turn++) {
            // Rows count downwards, so a curve that turns towards higher rows is a dome.
            double curvature = (turn + flattenedTurn) * FlatScan.ROW_UM / 1000 / (lengthMm * lengthMm);
            double relative = curvature / (curvature > 0 ? DOME : BOWL);
            costs[turn + SHARPEST_TURN] = (float) (length * relative * relative);
        }
        return costs;
    }

    private static double slope(float[] shifts, int from, int to) {
        return (shifts[to] - shifts[from]) / (to - from);
    }

    private static float[] traceBack(float[][][] totals, float[][] costs, int[] knots) {
        int last = knots.length - 1;
        int slope = STEEPEST;
        int row = 0;
        for (int candidate = 0; candidate < SLOPES; candidate++) {
            for (int y = 0; y < totals[last][candidate].length; y++) {
                if (totals[last][candidate][y] > totals[last][slope][row]) {
                    slope = candidate;
                    row = y;
                }
            }
        }
        float[] curve = new float[knots[last] + 1];
        for (int knot = last; knot > 0; knot--) {
            int drop = slope - STEEPEST;
            row -= drop;
            for (int x = knots[knot - 1]; x <= knots[knot]; x++) {
                curve[x] = row + (float) drop * (x - knots[knot - 1]) / (knots[knot] - knots[knot - 1]);
            }
            int after = slope;
            float best = Float.NEGATIVE_INFINITY;
            for (int before = firstBefore(after); before <= lastBefore(after); before++) {
                float total = totals[knot - 1][before][row] - costs[knot][after - before + SHARPEST_TURN];
                if (total > best) {
                    best = total;
                    slope = before;
                }
            }
        }
        return curve;
    }

    private static int firstBefore(int slope) {
        return Math.max(0, slope - SHARPEST_TURN);
    }

    private static int lastBefore(int slope) {
        return Math.min(SLOPES - 1, slope + SHARPEST_TURN);
    }
}
