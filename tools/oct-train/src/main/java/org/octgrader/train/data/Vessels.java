package org.octgrader.train.data;

import java.util.random.RandomGenerator;

/**
 * Adds large blood vessels, which lie away from the fovea and so are rare in public B-scans. A vessel is a bright spot
 * that is no focus, over a shadow that breaks the outer layers as a lesion might.
 */
final class Vessels {
    private Vessels() {}

    static void add(Drawing drawing, float background, float peak, RandomGenerator random) {
        for (int count = random.nextInt(1, 8); count > 0; count--) {
            int centre = random.nextInt(drawing.width());
            double spread = drawing.width() * random.nextDouble(0.003, 0.013);
            double shadow = random.nextDouble(0.2, 0.8);
            double glow = random.nextDouble(0.7);
            double radius = drawing.thickness() * random.nextDouble(0.05, 0.13);
            double row = drawing.surface()[centre] + radius + drawing.thickness() * random.nextDouble(0.03, 0.15);
            for (int x = Math.max(0, (int) (centre - 2 * spread));
                    x < Math.min(drawing.width(), centre + 2 * spread);
                    x++) {
                double across = Math.min(1, 1.3 * DeviceLook.bell(x, centre, spread));
                for (int y = (int) Math.max(0, drawing.surface()[x] + 1); y < drawing.height(); y++) {
                    int i = y * drawing.width() + x;
                    double level = drawing.pixels()[i];
                    double below = Math.max(0, Math.min(1, (y - row - radius) / (2 * radius)));
                    level -= shadow * across * below * Math.max(0, level - background);
                    if (Math.abs(y - row) < 2 * radius && level > background + 0.2 * (peak - background)) {
                        level += glow * across * DeviceLook.bell(y, row, radius) * Math.max(0, peak - level);
                    }
                    drawing.pixels()[i] = (float) level;
                }
            }
        }
    }
}
