package org.octgrader.measure.maps;

import java.util.Optional;
import org.octgrader.measurement.FundusPoint;
import org.octgrader.measurement.RasterLayout;
import org.octgrader.scan.Laterality;

/** Turns the gap between the pigment epithelium and Bruch's membrane into the height of drusen. */
public final class Drusen {
    /** Lower bumps cannot be told from the scatter of the boundaries in a healthy eye. */
    private static final float LOWEST_PEAK_UM = 20;

    /** A druse that is high enough is followed down its sides to this height. */
    private static final float FOOT_UM = 7;

    /** A wider gap is a detachment, however much of the scan has it. */
    private static final int WIDEST_NORMAL_GAP_UM = 32;

    private static final int MODE_WINDOW_UM = 5;

    /** The usual optic disc of a right eye, from the fovea, and a radius that allows for its spread. */
    private static final FundusPoint DISC = new FundusPoint(4.6, -0.45);

    private static final double DISC_RADIUS_MM = 1.4;

    private Drusen() {}

    /** Returns the heights in micrometres: 0 where there is no druse, and NaN where the gap is. */
    public static float[] heights(RasterLayout layout, float[] gapsUm) {
        float normal = normalGap(gapsUm);
        float[] heights = new float[gapsUm.length];
        for (int cell = 0; cell < heights.length; cell++) {
            float lift = gapsUm[cell] - normal;
            heights[cell] = lift < FOOT_UM ? 0 : lift;
        }
        Regions regions = new Regions(heights, layout.columns());
        float[] peaks = regions.peaks(heights);
        for (int cell = 0; cell < heights.length; cell++) {
            if (heights[cell] > 0 && peaks[regions.labels[cell]] < LOWEST_PEAK_UM) {
                heights[cell] = 0;
            }
        }
        return heights;
    }

    /** Blanks the gaps where a wide scan meets the optic disc, which has neither boundary. An unknown eye has two. */
    public static void leaveOutDisc(RasterLayout layout, float[] gapsUm, FundusPoint fovea, Optional<Laterality> eye) {
        for (Laterality side : Laterality.values()) {
            if (eye.orElse(side) != side) {
                continue;
            }
            FundusPoint disc =
                    new FundusPoint(fovea.x() + (side == Laterality.OD ? 1 : -1) * DISC.x(), fovea.y() + DISC.y());
            for (int line = 0; line < layout.lines(); line++) {
                for (int column = 0; column < layout.columns(); column++) {
                    if (layout.place(column, line).distanceTo(disc) < DISC_RADIUS_MM) {
                        gapsUm[line * layout.columns() + column] = Float.NaN;
                    }
                }
            }
        }
    }

    /** The commonest gap is that of flat pigment epithelium. It differs between devices, and between vendors' lines. */
    private static float normalGap(float[] gapsUm) {
        int[] counts = new int[WIDEST_NORMAL_GAP_UM];
        double[] sums = new double[WIDEST_NORMAL_GAP_UM];
        for (float gap : gapsUm) {
            if (gap > 0 && gap < WIDEST_NORMAL_GAP_UM) {
                counts[(int) gap]++;
                sums[(int) gap] += gap;
            }
        }
        int most = 0;
        double mode = 0;
        for (int from = 0; from + MODE_WINDOW_UM <= counts.length; from++) {
            int count = 0;
            double sum = 0;
            for (int bin = from; bin < from + MODE_WINDOW_UM; bin++) {
                count += counts[bin];
                sum += sums[bin];
            }
            if (count > most) {
                most = count;
                mode = sum / count;
            }
        }
        return (float) mode;
    }
}
