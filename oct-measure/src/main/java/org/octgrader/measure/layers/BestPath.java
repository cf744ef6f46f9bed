package org.octgrader.measure.layers;

/** Finds the line across a picture that collects the highest score, by dynamic programming. */
final class BestPath {
    private BestPath() {}

    /**
     * Returns a row for each column. The scores, by column and then row, are overwritten.
     *
     * @param steepest the most rows by which the line may move from one column to the next
     * @param stiffness the cost of moving by one row; longer steps cost a little more than in proportion
     */
    static int[] through(float[][] scores, int steepest, float stiffness) {
        float[] costs = new float[steepest + 1];
        for (int step = 1; step <= steepest; step++) {
            costs[step] = stiffness * step * (0.85f + 0.15f * step);
        }
        int rows = scores[0].length;
        float[] best = new float[rows];
        float[] shifted = new float[rows];
        for (int x = 1; x < scores.length; x++) {
            float[] previous = scores[x - 1];
            System.arraycopy(previous, 0, best, 0, rows);
            for (int step = 1; step <= Math.min(steepest, rows - 1); step++) {
                // With both arrays at the same index, the compiler uses vector instructions.
                System.arraycopy(previous, step, shifted, 0, rows - step);
                raise(best, shifted, costs[step], 0, rows - step);
                System.arraycopy(previous, 0, shifted, step, rows - step);
                raise(best, shifted, costs[step], step, rows);
            }
            float[] totals = scores[x];
            for (int y = 0; y < rows; y++) {
                totals[y] += best[y];
            }
        }
        return traceBack(scores, costs);
    }

    private static void raise(float[] best, float[] candidates, float cost, int from, int to) {
        for (int y = from; y < to; y++) {
            best[y] = Math.max(best[y], candidates[y] - cost);
        }
    }

    private static int[] traceBack(float[][] totals, float[] costs) {
        int[] path = new int[totals.length];
        float[] last = totals[totals.length - 1];
        int row = 0;
        for (int y = 1; y < last.length; y++) {
            row = last[y] > last[row] ? y : row;
        }
        path[totals.length - 1] = row;
        for (int x = totals.length - 2; x >= 0; x--) {
            int next = path[x + 1];
            float best = Float.NEGATIVE_INFINITY;
            for (int y = Math.max(0, next - costs.length + 1); y < Math.min(last.length, next + costs.length); y++) {
                float total = totals[x][y] - costs[Math.abs(y - next)];
                if (total > best) {
                    best = total;
                    path[x] = y;
                }
            }
        }
        return path;
    }
}
