package org.octgrader.measure.maps;

import java.util.Optional;
import org.octgrader.measurement.FundusPoint;
import org.octgrader.measurement.RasterLayout;

/**
 * Finds the fovea by two signs at once: the retina is thinner there than on every side, and the tissue under its
 * surface is darker, because the bright inner layers part. A patch of atrophy makes a pit too, but keeps those layers.
 */
public final class Fovea {
    private static final double CELL_MM = 0.05;
    private static final double BLUR_MM = 0.12;
    private static final double RIM_MM = 0.8;
    private static final double FARTHEST_MM = 2;
    private static final int DIRECTIONS = 8;
    private static final double SHALLOWEST_UM = 12;
    private static final double LEAST_DARKENING = 0.05;

    private Fovea() {}

    /** Returns the fovea, or nothing where no place shows both signs, as when it is swollen. */
    public static Optional<FundusPoint> find(RasterLayout layout, float[] thicknessUm, float[] innerGrey) {
        double sideMm = 2 * (FARTHEST_MM + RIM_MM);
        Grid thickness = Grid.of(layout, thicknessUm, sideMm, CELL_MM).blurred(BLUR_MM);
        Grid grey = Grid.of(layout, innerGrey, sideMm, CELL_MM).blurred(BLUR_MM);
        int side = thickness.side();
        double[][] scores = new double[side][side];
        int bestX = 0;
        int bestY = 0;
        for (int y = 0; y < side; y++) {
            for (int x = 0; x < side; x++) {
                if (thickness.place(x, y).distanceTo(FundusPoint.ORIGIN) <= FARTHEST_MM) {
                    scores[y][x] = score(thickness, grey, x, y);
                }
                if (scores[y][x] > scores[bestY][bestX]) {
                    bestX = x;
                    bestY = y;
                }
            }
        }
        return scores[bestY][bestX] > 0 ? Optional.of(middleOfPeak(thickness, scores, bestX, bestY)) : Optional.empty();
    }

    private static double score(Grid thickness, Grid grey, int x, int y) {
        double rimUm = 0;
        double rimGrey = 0;
        int seen = 0;
        int higher = 0;
        for (int direction = 0; direction < DIRECTIONS; direction++) {
            double angle = 2 * Math.PI * direction / DIRECTIONS;
            int rimX = x + (int) Math.round(RIM_MM / CELL_MM * Math.cos(angle));
            int rimY = y + (int) Math.round(RIM_MM / CELL_MM * Math.sin(angle));
            if (!Float.isNaN(thickness.at(rimX, rimY) + grey.at(rimX, rimY))) {
                rimUm += thickness.at(rimX, rimY);
                rimGrey += grey.at(rimX, rimY);
                seen++;
                higher += thickness.at(rimX, rimY) > thickness.at(x, y) + SHALLOWEST_UM ? 1 : 0;
            }
        }
        double depth = rimUm / seen - thickness.at(x, y);
        double darkening = 1 - grey.at(x, y) * seen / rimGrey;
        // Atrophy may have lowered the rim on one side.
        boolean pit = higher >= DIRECTIONS - 2 && depth >= 2 * SHALLOWEST_UM;
        return pit && darkening >= LEAST_DARKENING ? depth * darkening : 0;
    }

    private static FundusPoint middleOfPeak(Grid grid, double[][] scores, int peakX, int peakY) {
        int reach = (int) (RIM_MM / CELL_MM / 2);
        double sumX = 0;
        double sumY = 0;
        double weights = 0;
        for (int y = peakY - reach; y <= peakY + reach; y++) {
            for (int x = peakX - reach; x <= peakX + reach; x++) {
                double weight = Math.max(0, scores[y][x] - 0.7 * scores[peakY][peakX]);
                sumX += weight * x;
                sumY += weight * y;
                weights += weight;
            }
        }
        return grid.place(sumX / weights, sumY / weights);
    }
}
