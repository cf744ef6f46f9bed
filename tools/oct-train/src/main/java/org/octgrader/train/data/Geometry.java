package org.octgrader.train.data;

import java.util.random.RandomGenerator;
import org.octgrader.quality.RetinaBand;
import org.octgrader.resampling.Filter;
import org.octgrader.resampling.Resampler;
import org.octgrader.scan.GreyImage;

/** Redraws a B-scan as another scan of the same eye might lie: mirrored, tilted, curved, wider or narrower. */
final class Geometry {
    private Geometry() {}

    /**
     * A redrawn picture.
     *
     * @param centres the row of the retina's centre line in each column
     * @param thickness the rows from there up to the retina's surface
     */
    @SuppressWarnings("ArrayRecordComponent") // Handed once from one step to the next.
    record Drawing(int width, int height, float[] pixels, float[] centres, double thickness) {}

    /** Only a healthy scan may lose much of its width, because every part of it has the same labels. */
    static Drawing draw(GreyImage original, RetinaBand band, boolean healthy, RandomGenerator random) {
        // The size sets how sharp the picture is, and how coarse the speckle that is added to it.
        int width = random.nextInt(340, 640);
        int height = random.nextInt(340, 560);
        double left = random.nextDouble(0.06);
        double right = 1 - random.nextDouble(0.06);
        double field = (right - left) * (random.nextDouble() < 0.3 ? random.nextDouble(1, 1.5) : 1);
        if (healthy && random.nextDouble() < 0.45) {
            // Healthy examples nearly all cross the fovea, while most of a volume does not.
            double side = random.nextDouble(0.3, 0.45);
            left = random.nextBoolean() ? 0.01 : 0.99 - side;
            right = left + side;
            field = random.nextDouble(0.65, 1.1);
        } else if (healthy && random.nextBoolean()) {
            field = random.nextDouble(0.65, 1);
        }
        int sourceWidth = (int) (width / field);
        byte[] source = Resampler.resize(original, sourceWidth, height, Filter.ANTIALIASED_BILINEAR)
                .toArray();
        int first = (int) (left * sourceWidth);
        int span = (int) (right * sourceWidth) - first;
        int start = span < width ? random.nextInt(width - span + 1) + 2 * span : -random.nextInt(span - width + 1);
        boolean mirrored = random.nextBoolean();

        double rowScale = (double) height / original.height();
        float[] centres = centreLine(width, height, random);
        float[] pixels = new float[width * height];
        int[] columns = new int[width];
        int[] wholeShifts = new int[width];
        float[] fractions = new float[width];
        for (int x = 0; x < width; x++) {
            // Past its edges the kept part is reflected, which is seamless once the retina is level.
            int along = Math.floorMod((mirrored ? width - 1 - x : x) - start, 2 * span);
            columns[x] = first + (along < span ? along : 2 * span - 1 - along);
            double shift = band.centreRow(columns[x], sourceWidth) * rowScale - centres[x];
            wholeShifts[x] = (int) Math.floor(shift);
            fractions[x] = (float) (shift - wholeShifts[x]);
        }
        for (int y = 0; y < height; y++) {
            for (int x = 0; x < width; x++) {
                int row = y + wholeShifts[x];
                if (row >= 0 && row < height - 1) {
                    int upper = source[row * sourceWidth + columns[x]] & 0xFF;
                    int lower = source[(row + 1) * sourceWidth + columns[x]] & 0xFF;
                    pixels[y * width + x] = upper + (lower - upper) * fractions[x];
                }
            }
        }
        return new Drawing(width, height, pixels, centres, band.rowsAbove() * rowScale);
    }

    private static float[] centreLine(int width, int height, RandomGenerator random) {
        double level = random.nextDouble(0.4, 0.6);
        double tilt = random.nextGaussian(0, 0.05);
        double curvature = random.nextGaussian(-0.02, 0.04);
        // Eye movement and staphyloma bend every layer together, which drusen do not.
        double wave = random.nextDouble() < 0.35 ? random.nextDouble(0.02) : 0;
        double frequency = random.nextDouble(2, 6);
        double phase = random.nextDouble(2 * Math.PI);
        float[] centres = new float[width];
        for (int x = 0; x < width; x++) {
            double u = 2.0 * x / width - 1;
            double bend = wave * 2 / frequency * Math.sin(frequency * u + phase);
            centres[x] = (float) (height * (level + tilt * u + curvature * u * u + bend));
        }
        return centres;
    }
}
