package org.octgrader.train.data;

import java.util.SplittableRandom;
import java.util.random.RandomGenerator;
import org.octgrader.quality.RetinaOutline;
import org.octgrader.scan.GreyImage;

/** Gives an averaged B-scan the contrast, fall-off, shadows and speckle of some other device and eye. */
final class DeviceLook {
    /** Speckle on a logarithmic display: the logarithm of an exponential variable, with mean 0 and deviation 1. */
    private static final float[] SPECKLE = speckle(1 << 20);

    private static final int TONE_STEPS = 1024;

    /** Levels run from background (0) to the brightest layers (1); foci go higher. */
    private static final float HIGHEST_LEVEL = 2;

    private DeviceLook() {}

    static GreyImage apply(Drawing drawing, RetinaOutline outline, double mostSpeckle, RandomGenerator random) {
        int width = drawing.width();
        int height = drawing.height();
        int background = outline.background();
        int peak = outline.band().peak();
        if (random.nextDouble() < 0.35) {
            Vessels.add(drawing, background, peak, random);
        }
        boolean weak = random.nextDouble() < 0.22;
        float noiseFloor = (float) Math.pow(random.nextDouble(0.17, 0.17 + mostSpeckle), 4);
        boolean unaveraged = !weak && random.nextDouble() < 0.5;
        float noise = (float)
                (unaveraged ? 0.03 * Math.pow(mostSpeckle / 0.03, random.nextDouble()) : random.nextDouble(0.02));
        float backgroundNoise = (float) random.nextDouble(0.35, 1.2);
        // A black level under 0 cuts the noise off, which leaves bright specks on black.
        float black = (float) (unaveraged ? random.nextDouble(-15, 65) : random.nextDouble(-5, 20));
        float range = (float) random.nextDouble(0.6, 1.12) * (235 - black);
        float[] tone = toneCurve(random);
        float[] illumination = illumination(width, random);
        // Longer wavelengths show more of the choroid; focus can favour either end.
        float depthGain = (float) (random.nextGaussian(0, 0.14) / drawing.thickness());
        float middle = (drawing.surface()[width / 2] + drawing.floor()[width / 2]) / 2;
        float scale = 1f / Math.max(1, peak - background);
        int grain = random.nextInt(SPECKLE.length - width * height);
        // Speckle is often taller than a row.
        int grainRows = random.nextInt(3) < (weak ? 2 : 1) ? 2 : 1;
        byte[] pixels = new byte[width * height];
        for (int y = 0; y < height; y++) {
            float rowGain = scale * clamp(1 + depthGain * (y - middle), 0.6f, 1.4f);
            for (int x = 0; x < width; x++) {
                int i = y * width + x;
                float raw = clamp((drawing.pixels()[i] - background) * rowGain * illumination[x], 0, HIGHEST_LEVEL);
                float level = tone[(int) (raw * (TONE_STEPS / HIGHEST_LEVEL))];
                float speckle = SPECKLE[grain + (y + x % grainRows) / grainRows * width + x];
                level = weak
                        ? weakSignal(level, speckle, noiseFloor)
                        : level + speckle * noise * clamp(backgroundNoise + 2 * level, 0, 1);
                pixels[i] = (byte) (int) clamp(black + range * level, 0, 255);
            }
        }
        return GreyImage.adopt(width, height, pixels);
    }

    /**
     * A Spectralis takes the noise floor off the signal and shows the fourth root of the rest. With a weak signal that
     * riddles the dim layers with black holes, which are no cysts.
     */
    private static float weakSignal(float level, float speckle, float noiseFloor) {
        float shown = 0.12f + 0.88f * level;
        float signal = shown * shown * shown * shown;
        return (float) Math.sqrt(Math.sqrt(Math.max(0, signal - speckle * (noiseFloor + 0.15f * signal))));
    }

    /** A higher noise floor swallows the faint layers; the exponent flattens or steepens the rest. */
    private static float[] toneCurve(RandomGenerator random) {
        double floor = random.nextDouble() < 0.35 ? random.nextDouble(0.22) : 0;
        double exponent = Math.exp(random.nextDouble(-0.55, 0.3));
        double toe = Math.pow(0.03, exponent);
        float[] curve = new float[TONE_STEPS + 1];
        for (int step = 0; step <= TONE_STEPS; step++) {
            double level = Math.hypot(step * HIGHEST_LEVEL / TONE_STEPS, floor) - floor;
            curve[step] = (float) (Math.pow(level / (Math.hypot(1, floor) - floor) + 0.03, exponent) - toe);
        }
        return curve;
    }

    private static float[] illumination(int width, RandomGenerator random) {
        double loss = random.nextDouble() < 0.4 ? random.nextDouble(0.45) : 0;
        double darkest = random.nextDouble(width);
        double spread = width * random.nextDouble(0.08, 0.5);
        float[] gains = new float[width];
        for (int x = 0; x < width; x++) {
            gains[x] = (float) (1 - loss * bell(x, darkest, spread));
        }
        return gains;
    }

    static double bell(double x, double centre, double spread) {
        double distance = (x - centre) / spread;
        return Math.exp(-distance * distance);
    }

    private static float clamp(float value, float low, float high) {
        return value < low ? low : value > high ? high : value;
    }

    private static float[] speckle(int count) {
        double eulerGamma = 0.5772156649;
        RandomGenerator random = new SplittableRandom(1);
        float[] values = new float[count];
        for (int i = 0; i < count; i++) {
            values[i] = (float) ((Math.log(random.nextExponential()) + eulerGamma) / (Math.PI / Math.sqrt(6)));
        }
        return values;
    }
}
