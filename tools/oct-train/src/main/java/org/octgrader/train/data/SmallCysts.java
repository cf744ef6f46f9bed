package org.octgrader.train.data;

import java.util.BitSet;
import java.util.random.RandomGenerator;
import java.util.stream.IntStream;

/**
 * Draws a few small cysts, and the slight swelling round them, into a real retina. Public B-scans with fluid nearly all
 * have a great deal of it, and a model that has seen only those misses the first cysts.
 */
final class SmallCysts {
    private SmallCysts() {}

    /** Returns the columns that now show a cyst; none where the place that was drawn is unfit. */
    static BitSet add(Drawing drawing, float background, float peak, RandomGenerator random) {
        BitSet columns = new BitSet();
        double thickness = drawing.thickness();
        int centre = random.nextInt(drawing.width() / 16, drawing.width() * 15 / 16);
        double depth = drawing.floor()[centre] - drawing.surface()[centre];
        // In the foveal pit, or where the outline has failed, there are no middle layers to put cysts in.
        if (depth < 0.85 * thickness || depth > 1.5 * thickness) {
            return columns;
        }
        int count = random.nextInt(3) == 0 ? 1 : random.nextInt(2, 10);
        double spread = drawing.width() * random.nextDouble(0.004, 0.011) * count;
        // As shares of the way down to the pigment epithelium: the inner nuclear layer, or the outer.
        double layer = random.nextBoolean() ? random.nextDouble(0.38, 0.5) : random.nextDouble(0.56, 0.68);
        double size = random.nextDouble(0.04, 0.08);
        for (int cyst = 0; cyst < count; cyst++) {
            int x = (int) Math.max(0, Math.min(drawing.width() - 1, centre + random.nextDouble(-spread, spread)));
            double down = drawing.floor()[x] - drawing.surface()[x];
            if (down < 0.8 * thickness) {
                continue;
            }
            double y = drawing.surface()[x] + down * (layer + random.nextGaussian(0, 0.03));
            // A cyst in a layer that is dark already could not be seen, and its label would teach guessing.
            if (levelAround(drawing, x, (int) y) < background + 0.17 * (peak - background)) {
                continue;
            }
            double tall = thickness * size * random.nextDouble(0.75, 1.4) * (count == 1 ? 1.2 : 1);
            double wide = Math.max(1.8, drawing.width() * size * random.nextDouble(0.07, 0.17));
            darken(drawing, x, y, wide, tall, random.nextDouble(0.6, 0.98), background, random);
            columns.set(Math.max(0, (int) (x - wide)), Math.min(drawing.width(), (int) (x + wide) + 1));
        }
        if (!columns.isEmpty()) {
            double rise = thickness * random.nextDouble(0.03) * (count + 1);
            swell(drawing, centre, spread + drawing.width() * random.nextDouble(0.03, 0.07), rise);
        }
        return columns;
    }

    private static double levelAround(Drawing drawing, int x, int y) {
        if (x < 2 || x >= drawing.width() - 2 || y < 2 || y >= drawing.height() - 2) {
            return 0;
        }
        return IntStream.range(0, 25)
                        .mapToDouble(i -> drawing.pixels()[(y + i / 5 - 2) * drawing.width() + x + i % 5 - 2])
                        .sum()
                / 25;
    }

    private static void darken(
            Drawing drawing,
            int centreX,
            double centreY,
            double wide,
            double tall,
            double strength,
            float background,
            RandomGenerator random) {
        double lean = random.nextGaussian(0, 0.25);
        double edge = random.nextDouble(0.25, 0.6);
        for (int y = Math.max(0, (int) (centreY - 2 * tall)); y < Math.min(drawing.height(), centreY + 2 * tall); y++) {
            for (int x = Math.max(0, (int) (centreX - 2 * wide));
                    x < Math.min(drawing.width(), centreX + 2 * wide);
                    x++) {
                double v = (y - centreY) / tall;
                double distance = Math.hypot((x - centreX) / wide + lean * v, v) + random.nextGaussian(0, 0.1);
                double inside = Math.max(0, Math.min(1, 0.5 + (1 - distance) / edge));
                int i = y * drawing.width() + x;
                drawing.pixels()[i] -= (float) (strength * inside * Math.max(0, drawing.pixels()[i] - background));
            }
        }
    }

    /** Stretches the middle layers, which lifts all that lies above them. */
    private static void swell(Drawing drawing, int centre, double spread, double rise) {
        float[] pixels = drawing.pixels();
        int width = drawing.width();
        double bottom = drawing.floor()[centre] - 0.2 * drawing.thickness();
        for (int x = Math.max(0, (int) (centre - 2.5 * spread)); x < Math.min(width, centre + 2.5 * spread); x++) {
            double lift = rise * DeviceLook.bell(x, centre, spread);
            double stretched = 0.45 * drawing.thickness() + lift;
            // Every row reads from rows below it, so going down needs no copy.
            for (int y = 0; y < Math.min(drawing.height(), bottom); y++) {
                double from = Math.min(drawing.height() - 1.001, y + lift * Math.min(1, (bottom - y) / stretched));
                int row = (int) from;
                float upper = pixels[row * width + x];
                pixels[y * width + x] = upper + (pixels[(row + 1) * width + x] - upper) * (float) (from - row);
            }
            drawing.surface()[x] -= (float) lift;
        }
    }
}
