package org.octgrader.measure.layers;

import static org.octgrader.measure.layers.FlatScan.rows;

import java.util.Arrays;

/**
 * Finds the inner limiting membrane in two steps: first where the vitreous ends, however dim the tissue is, and then
 * the sharpest edge near there, since haze often lies on the retina.
 */
final class IlmSearch {
    /** This far above the vitreous, a level is tissue. Brighter counts no more, so the outer bands have no advantage. */
    private static final float TISSUE = 0.2f;

    private static final int STEP = rows(35);

    /** A detached hyaloid makes a step too, but there is only vitreous this far below it. */
    private static final int DEEP = rows(100);

    /** The cost of each row of tissue that is left above the line, where a perfect step scores 1. */
    private static final float SKIPPED_TISSUE = 0.05f;

    private static final int SLACK_ABOVE = rows(20);
    private static final int DEEPEST_HAZE = rows(300);
    private static final float SHARP_EDGE = 0.3f;
    private static final int EDGE_REACH = rows(12);
    private static final float LEAST_STEP = 0.05f;

    private static final int OUTER_RETINA = rows(110);
    private static final int JUMP = rows(80);
    private static final int JUMP_COLUMNS = 4;

    private IlmSearch() {}

    static float[] find(FlatScan scan) {
        float vitreous = vitreousLevel(scan);
        return halfWayUp(scan, sharpestEdge(scan, endOfVitreous(scan, vitreous), vitreous));
    }

    private static int[] endOfVitreous(FlatScan scan, float vitreous) {
        float[][] scores = new float[scan.columns][scan.rows];
        float[] tissue = new float[scan.rows];
        float[] sums = new float[scan.rows + 1];
        for (int x = 0; x < scan.columns; x++) {
            float[] levels = scan.levels[x];
            for (int y = 0; y < scan.rows; y++) {
                tissue[y] = Math.max(0, Math.min(1, (levels[y] - vitreous) / TISSUE));
            }
            Lines.accumulate(tissue, sums);
            Arrays.fill(scores[x], -1);
            float skipped = 0;
            for (int y = STEP; y < scan.rows - DEEP; y++) {
                float above = (sums[y] - sums[y - STEP]) / STEP;
                float below = (sums[y + STEP] - sums[y]) / STEP;
                float deep = (sums[y + DEEP] - sums[y + STEP]) / (DEEP - STEP);
                skipped += Math.max(0, 2 * above - 1);
                scores[x][y] = Math.min(below, 0.2f + 1.5f * deep) - above - Math.min(1, SKIPPED_TISSUE * skipped);
            }
        }
        return BestPath.through(scores, 10, 0.05f);
    }

    private static int[] sharpestEdge(FlatScan scan, int[] rough, float vitreous) {
        int top = Math.max(2, Arrays.stream(rough).min().orElseThrow() - SLACK_ABOVE);
        int bottom = Math.min(scan.rows - 2, Arrays.stream(rough).max().orElseThrow() + DEEPEST_HAZE);
        float[][] scores = new float[scan.columns][Math.max(1, bottom - top)];
        for (int x = 0; x < scan.columns; x++) {
            float[] levels = scan.levels[x];
            Arrays.fill(scores[x], -1);
            float passed = 0;
            for (int y = Math.max(top, rough[x] - SLACK_ABOVE); y < Math.min(bottom, rough[x] + DEEPEST_HAZE); y++) {
                float rise = (levels[y + 1] + levels[y + 2] - levels[y - 1] - levels[y - 2]) / 2;
                // Going deeper costs little through haze, and much through tissue.
                passed += 0.001f + 0.06f * Math.max(0, levels[y - 2] - vitreous - TISSUE / 2);
                scores[x][y - top] = rise / (Math.abs(rise) + SHARP_EDGE) - passed;
            }
        }
        return Arrays.stream(BestPath.through(scores, 10, 0.03f))
                .map(y -> y + top)
                .toArray();
    }

    /** Returns whether each column shows a step from dark to bright at the line. */
    static boolean[] isSeen(FlatScan scan, float[] ilm) {
        float[] steps = new float[scan.columns];
        for (int x = 0; x < scan.columns; x++) {
            int y = Math.round(ilm[x]);
            steps[x] = scan.mean(x, y + 1, y + 1 + rows(20)) - scan.mean(x, y - rows(20), y);
        }
        float[] smooth = Lines.smooth(steps, 1.5);
        boolean[] seen = new boolean[scan.columns];
        for (int x = 0; x < scan.columns; x++) {
            seen[x] = smooth[x] > LEAST_STEP && scan.isInside(x, ilm[x], EDGE_REACH);
        }
        return seen;
    }

    /** Where the inner retina fades at a side of the picture, the line jumps down to the outer bands. That is not seen. */
    static void dropJumps(float[] ilm, float[] bm, boolean[] seen) {
        int last = ilm.length - 1;
        int left = 0;
        while (left < last && bm[left] - ilm[left] < OUTER_RETINA) {
            left++;
        }
        if (left > 0 && ilm[left - 1] - ilm[Math.min(last, left + JUMP_COLUMNS)] > JUMP) {
            Arrays.fill(seen, 0, Math.min(seen.length, left + 2 * JUMP_COLUMNS), false);
        }
        int right = last;
        while (right > 0 && bm[right] - ilm[right] < OUTER_RETINA) {
            right--;
        }
        if (right < last && ilm[right + 1] - ilm[Math.max(0, right - JUMP_COLUMNS)] > JUMP) {
            Arrays.fill(seen, Math.max(0, right - 2 * JUMP_COLUMNS), seen.length, false);
        }
    }

    /** The noise of a device fades with depth, so the vitreous can be brighter than the picture's background. */
    private static float vitreousLevel(FlatScan scan) {
        float[] samples = new float[scan.columns];
        for (int x = 0; x < scan.columns; x++) {
            float level = scan.mean(x, rows(100), rows(200));
            samples[x] = scan.isInside(x, rows(100), 0) ? level : Float.NaN;
        }
        float level = Lines.quantile(samples, 0.6);
        return Float.isNaN(level) ? 0 : Math.min(0.4f, level);
    }

    /** Moves the path to where the amplitude is half way up the edge, in a profile that is averaged along the path. */
    private static float[] halfWayUp(FlatScan scan, int[] path) {
        float[] line = new float[scan.columns];
        float[] profile = new float[2 * EDGE_REACH + 1];
        for (int x = 0; x < scan.columns; x++) {
            for (int k = 0; k < profile.length; k++) {
                float sum = 0;
                for (int near = x - 1; near <= x + 1; near++) {
                    int column = Math.max(0, Math.min(scan.columns - 1, near));
                    int y = path[column] + k - EDGE_REACH;
                    sum += scan.mean(column, y, y + 1);
                }
                profile[k] = FlatScan.amplitude(sum / 3);
            }
            float half = (profile[0] + Math.max(profile[profile.length - 2], profile[profile.length - 1])) / 2;
            int k = 1;
            while (k < profile.length - 1 && profile[k] < half) {
                k++;
            }
            float rise = profile[k] - profile[k - 1];
            float back = rise > 0 ? Math.max(0, Math.min(1, (profile[k] - half) / rise)) : 0;
            line[x] = path[x] + k - back - EDGE_REACH;
        }
        return Lines.smooth(line, 0.7);
    }
}
