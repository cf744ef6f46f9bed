package org.octgrader.measure.layers;

import static org.octgrader.measure.layers.FlatScan.rows;

import java.util.Arrays;

/**
 * Finds the pigment epithelium: the outermost bright band, with a dark layer somewhere between it and the ILM. The
 * nerve fibres are as bright but have no dark layer above them, and the ellipsoid zone has a bright band below it.
 */
final class RpeSearch {
    private static final int THINNEST_RETINA = rows(40);
    private static final int BELOW_FROM = rows(15);
    private static final int BELOW_TO = rows(55);
    private static final int ABOVE_FROM = rows(45);
    private static final int ABOVE_TO = rows(110);

    /** The healthy ellipsoid zone lies less far than this above the pigment epithelium, and dark nuclei beyond. */
    private static final int OUTER_BANDS = rows(70);

    /** A band below that is at least this bright, in proportion, may be the true one. */
    private static final float RIVAL = 0.7f;

    /** The cost of leaving the bands that the first search found for one much deeper. */
    private static final float OTHER_BAND = 0.4f;

    private static final float FORBIDDEN = -3;
    private static final float LEAST_CONTRAST = 0.1f;

    private RpeSearch() {}

    static float[] find(FlatScan scan, float[] ilm) {
        float[][] scores = new float[scan.columns][scan.rows];
        float[] sums = new float[scan.rows + 1];
        float[] brightestBelow = new float[scan.rows + 1];
        for (int x = 0; x < scan.columns; x++) {
            float[] levels = scan.levels[x];
            Lines.accumulate(levels, sums);
            int top = Math.max(0, Math.round(ilm[x]));
            int first = Math.max(ABOVE_FROM + 1, top + THINNEST_RETINA);
            for (int y = scan.rows - 1; y >= first; y--) {
                brightestBelow[y] = levels[y] > brightestBelow[y + 1] ? levels[y] : brightestBelow[y + 1];
            }
            Arrays.fill(scores[x], FORBIDDEN);
            float darkest = 1;
            for (int y = first; y < scan.rows - BELOW_TO; y++) {
                float level = levels[y];
                float inner = (sums[y - 1] - sums[y - 6]) / 5;
                darkest = inner < darkest ? inner : darkest;
                float below = (sums[y + BELOW_TO] - sums[y + BELOW_FROM]) / (BELOW_TO - BELOW_FROM);
                int far = Math.max(0, y - ABOVE_TO);
                float above = (sums[y - ABOVE_FROM] - sums[far]) / (y - ABOVE_FROM - far);
                float outshone = Math.max(0, brightestBelow[y + BELOW_FROM] - RIVAL * level);
                scores[x][y] = (level - darkest) + 0.5f * (level - below) + 0.5f * (level - above) - outshone;
            }
        }
        return onRidge(scan, BestPath.through(scores, 8, 0.08f), 0);
    }

    /**
     * Searches again once Bruch's membrane is known. With the choroid out of the way, the outermost band can be
     * insisted on, even where the ellipsoid zone is the brighter.
     */
    static float[] findAbove(FlatScan scan, float[] first, float[] bm) {
        int top = Math.max(1, (int) Lines.quantile(first, 0) - rows(60));
        int bottom = Math.min(scan.rows - 1, (int) Math.max(Lines.quantile(first, 1), Lines.quantile(bm, 1)) + 2);
        float[][] scores = new float[scan.columns][Math.max(1, bottom - top)];
        float usual = usualLevel(scan, bm);
        float[] sums = new float[scan.rows + 1];
        for (int x = 0; x < scan.columns; x++) {
            float[] levels = scan.levels[x];
            Lines.accumulate(levels, sums);
            Arrays.fill(scores[x], FORBIDDEN);
            int floor = Math.min(bottom - 1, Math.round(bm[x]));
            int ceiling = Math.max(top, Math.round(Math.min(first[x], bm[x])) - rows(60));
            float brightestBelow = 0;
            for (int y = floor; y >= ceiling; y--) {
                if (y + BELOW_FROM <= floor) {
                    brightestBelow = Math.max(brightestBelow, Math.min(usual, levels[y + BELOW_FROM]));
                }
                float level = Math.min(usual, levels[y]);
                float outshone = Math.max(0, brightestBelow - RIVAL * level);
                float nuclei = (sums[Math.max(0, y - OUTER_BANDS)] - sums[Math.max(0, y - ABOVE_TO)])
                        / (ABOVE_TO - OUTER_BANDS);
                // Brightness where the nuclei should be means that the band lies higher, on a druse that is bright
                // inside.
                scores[x][y - top] = 1.7f * level
                        + 0.4f * levels[y]
                        - 1.1f * outshone
                        - 2 * nuclei
                        - (y > first[x] + OUTER_BANDS ? OTHER_BAND : 0);
            }
        }
        return onRidge(scan, BestPath.through(scores, 8, 0.03f), top);
    }

    /** Returns the level of the pigment epithelium where it lies on the membrane. A brighter band is no likelier. */
    private static float usualLevel(FlatScan scan, float[] bm) {
        float[] levels = new float[scan.columns];
        for (int x = 0; x < scan.columns; x++) {
            int floor = Math.round(bm[x]);
            levels[x] = scan.mean(x, floor - rows(15), floor - 1);
        }
        return Math.max(0.5f, Lines.quantile(levels, 0.6));
    }

    private static float[] onRidge(FlatScan scan, int[] path, int top) {
        float[] line = new float[scan.columns];
        for (int x = 0; x < scan.columns; x++) {
            float[] levels = scan.levels[x];
            int y = Math.max(1, Math.min(scan.rows - 2, path[x] + top));
            line[x] = y + Lines.peakOffset(levels[y - 1], levels[y], levels[y + 1]);
        }
        return Lines.smooth(line, 0.8);
    }

    /** Returns whether each column shows a band at the line that is brighter than the retina above it. */
    static boolean[] isSeen(FlatScan scan, float[] rpe) {
        float[] contrasts = new float[scan.columns];
        for (int x = 0; x < scan.columns; x++) {
            int y = Math.round(rpe[x]);
            float darkest = 1;
            for (int up = rows(15); up < rows(150); up += 3) {
                darkest = Math.min(darkest, scan.mean(x, y - up - 4, y - up));
            }
            contrasts[x] = scan.mean(x, y - 1, y + 2) - darkest;
        }
        float[] smooth = Lines.smooth(contrasts, 1.5);
        boolean[] seen = new boolean[scan.columns];
        for (int x = 0; x < scan.columns; x++) {
            seen[x] = smooth[x] > LEAST_CONTRAST && scan.isInside(x, rpe[x], BELOW_FROM);
        }
        return seen;
    }
}
