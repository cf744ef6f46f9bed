package org.octgrader.measure.layers;

import static org.octgrader.measure.layers.FlatScan.columns;
import static org.octgrader.measure.layers.FlatScan.rows;

import java.util.Arrays;

/**
 * Finds Bruch's membrane: a stiff curve along an edge from bright to dark, never above the pigment epithelium. Where
 * that lies flat, the edge is its own outer one. Under drusen and detachments it is the faint line of the membrane
 * itself, or nothing, and the stiffness carries the curve across.
 */
final class BruchSearch {
    /** A fall in level that counts as half the evidence that an edge can give, so that a faint line can compete. */
    private static final float HALF_EVIDENCE = 0.08f;

    /** From the middle of the pigment epithelium to its outer edge, at the most. */
    private static final int ATTACHED = rows(30);

    private static final int REFINING_REACH = 2;
    private static final int LONGEST_BRIDGE = columns(4500);
    private static final int LONGEST_OVERHANG = columns(300);

    private BruchSearch() {}

    static float[] find(FlatScan scan, float[] rpe, boolean[] rpeSeen) {
        int top = Math.max(2, (int) Lines.quantile(rpe, 0) - rows(10));
        int bottom = Math.min(scan.rows - 2, (int) Lines.quantile(rpe, 1) + rows(80));
        float[][] scores = new float[scan.columns][Math.max(1, bottom - top)];
        float[] shifts = new float[scan.columns];
        for (int x = 0; x < scan.columns; x++) {
            shifts[x] = scan.shift(x);
            for (int y = top; y < bottom; y++) {
                float lift = y - rpe[x];
                float sign = fall(scan.levels[x], y) + (lift > ATTACHED ? thinLine(scan.levels[x], y) : 0);
                float evidence = sign / (Math.abs(sign) + HALF_EVIDENCE);
                if (rpeSeen[x] && lift < 1) {
                    evidence = Math.max(-0.4f, (lift - 1) / 4);
                } else if (lift > ATTACHED) {
                    evidence = 0.85f * evidence - 0.08f;
                }
                scores[x][y - top] = evidence;
            }
        }
        float[] curve = Lines.smooth(StiffCurve.through(scores, shifts), 2);
        for (int x = 0; x < scan.columns; x++) {
            curve[x] = Math.min(scan.rows - 1, curve[x] + top);
        }
        return refined(scan, curve, rpe);
    }

    /**
     * Returns whether each column is held in place: by an edge there, by edges on both sides that are not too far
     * apart, or by a near one on one side.
     */
    static boolean[] isSupported(FlatScan scan, float[] bm, float[] rpe, boolean[] rpeSeen) {
        float[] falls = new float[scan.columns];
        for (int x = 0; x < scan.columns; x++) {
            falls[x] = fall(scan.levels[x], Math.round(bm[x]));
        }
        float[] edges = Lines.smooth(falls, 4);
        boolean[] supported = new boolean[scan.columns];
        int previous = -1;
        for (int x = 0; x < scan.columns; x++) {
            boolean attached = rpeSeen[x] && Math.abs(bm[x] - rpe[x]) <= ATTACHED;
            if (attached || edges[x] > HALF_EVIDENCE) {
                boolean bridged = previous >= 0 && x - previous <= LONGEST_BRIDGE;
                int from = bridged ? previous : Math.max(0, x - LONGEST_OVERHANG);
                Arrays.fill(supported, from, Math.min(scan.columns, x + LONGEST_OVERHANG), true);
                previous = x;
            }
        }
        for (int x = 0; x < scan.columns; x++) {
            supported[x] &= scan.isInside(x, bm[x], 1);
        }
        return supported;
    }

    /** Moves the curve onto the edge beside it, averaged along the curve, where the pigment epithelium lies on it. */
    private static float[] refined(FlatScan scan, float[] curve, float[] rpe) {
        float[] offsets = new float[scan.columns];
        float[] weights = new float[scan.columns];
        for (int x = 0; x < scan.columns; x++) {
            float[] levels = scan.levels[x];
            int middle = Math.round(curve[x]);
            int best = middle;
            for (int y = middle - REFINING_REACH; y <= middle + REFINING_REACH; y++) {
                best = drop(levels, y) > drop(levels, best) ? y : best;
            }
            float strength = Math.max(0, fall(levels, best));
            float edge = best + Lines.peakOffset(drop(levels, best - 1), drop(levels, best), drop(levels, best + 1));
            boolean attached = curve[x] - rpe[x] <= ATTACHED;
            offsets[x] = attached ? edge - curve[x] : Float.NaN;
            weights[x] = 1e-3f + (attached ? strength * strength : 0);
        }
        float usual = Lines.quantile(offsets, 0.5);
        for (int x = 0; x < scan.columns; x++) {
            offsets[x] = Float.isNaN(usual) ? 0 : Float.isNaN(offsets[x]) ? usual : offsets[x];
        }
        float[] moves = Lines.smooth(offsets, weights, columns(120));
        float[] line = new float[scan.columns];
        for (int x = 0; x < scan.columns; x++) {
            line[x] = curve[x] + moves[x];
        }
        return line;
    }

    /** The bare membrane is a thin bright line, which shows even where the choroid is as bright as the druse. */
    private static float thinLine(float[] levels, int y) {
        return y < 4 || y >= levels.length - 2
                ? 0
                : levels[y - 1] + levels[y] - (levels[y - 4] + levels[y - 3]) / 2 - levels[y + 2];
    }

    private static float drop(float[] levels, int y) {
        return y < 1 || y >= levels.length - 1
                ? 0
                : FlatScan.amplitude(levels[y - 1]) - FlatScan.amplitude(levels[y + 1]);
    }

    private static float fall(float[] levels, int y) {
        return y < 2 || y >= levels.length - 2
                ? 0
                : (levels[y - 2] + levels[y - 1] - levels[y + 1] - levels[y + 2]) / 2;
    }
}
