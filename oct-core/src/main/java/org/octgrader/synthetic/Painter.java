package org.octgrader.synthetic;

import java.util.Arrays;
import java.util.SplittableRandom;
import org.octgrader.grading.Biomarker;
import org.octgrader.measurement.Boundaries;
import org.octgrader.measurement.FundusPoint;
import org.octgrader.measurement.Layer;
import org.octgrader.scan.GreyImage;

/** Paints one B-scan of an {@link Anatomy}: layers stacked on Bruch's membrane, the choroid's glow, then speckle. */
final class Painter {
    private static final double VITREOUS = 14;
    private static final double FLUID = 20;

    private final double[] column;
    private final double rowsPerMillimetre;
    private double top;
    private double bruchsMembrane;
    private double pigmentEpithelium;

    private Painter(int height) {
        column = new double[height];
        rowsPerMillimetre = height / Anatomy.DEPTH;
    }

    /** Returns where the layers of a B-scan are drawn. The pigment epithelium is missing where it is wholly lost. */
    static Boundaries boundaries(Anatomy anatomy, View view, double y, int width, int height) {
        Painter painter = new Painter(height);
        float[] ilm = new float[width];
        float[] rpe = new float[width];
        float[] bm = new float[width];
        for (int x = 0; x < width; x++) {
            FundusPoint place = view.place(x, width, y);
            painter.stackLayers(anatomy, place.x(), place.y());
            ilm[x] = (float) painter.top;
            rpe[x] = (float) painter.pigmentEpithelium;
            bm[x] = (float) painter.bruchsMembrane;
        }
        return Boundaries.none(width)
                .with(Layer.ILM, Boundaries.Source.FILE, ilm)
                .with(Layer.RPE, Boundaries.Source.FILE, rpe)
                .with(Layer.BM, Boundaries.Source.FILE, bm);
    }

    static GreyImage paint(Anatomy anatomy, View view, double y, int width, int height, long seed) {
        SplittableRandom random = new SplittableRandom(seed);
        Painter painter = new Painter(height);
        byte[] pixels = new byte[width * height];
        for (int x = 0; x < width; x++) {
            FundusPoint place = view.place(x, width, y);
            painter.stackLayers(anatomy, place.x(), place.y());
            painter.castShadow(view.vessels().lightAt(place));
            double[] levels = painter.column;
            for (int row = 0; row < height; row++) {
                double blurred =
                        (levels[Math.max(0, row - 1)] + 2 * levels[row] + levels[Math.min(height - 1, row + 1)]) / 4;
                double speckle = (random.nextDouble() + random.nextDouble() - 1) * (12 + 0.14 * blurred);
                pixels[row * width + x] = (byte) Math.max(0, Math.min(235, Math.round(blurred + speckle)));
            }
        }
        return GreyImage.adopt(width, height, pixels);
    }

    private void stackLayers(Anatomy anatomy, double x, double y) {
        double squaredRadius = x * x + y * y;
        // The inner layers part at the fovea, and are thickest on its rim.
        double inner = (1 - StrictMath.exp(-squaredRadius / 0.3)) * (0.75 + 0.4 * StrictMath.exp(-squaredRadius / 4));
        double intact = 1 - Math.min(1, 8 * anatomy.height(Biomarker.GA, x, y));
        double druse = anatomy.height(Biomarker.DRUSEN, x, y) * intact;
        double swelling = anatomy.swelling(x, y);
        double cyst = Math.min(swelling, anatomy.height(Biomarker.IRC, x, y));
        // The outer nuclear layer thins towards the middle of an atrophy, so the inner layers sink onto the membrane.
        double sunk = Math.min(1, 2.5 * anatomy.height(Biomarker.GA, x, y));
        double nuclear = (0.105 - 0.04 * inner - 0.5 * druse) * (1 - sunk);
        double spared = 1 - Math.min(1, 2 * anatomy.height(Biomarker.ORA, x, y));
        double deposit = anatomy.height(Biomarker.RPD, x, y);
        double membrane = Math.min(1, 6 * anatomy.height(Biomarker.ERM, x, y));
        double pucker = membrane * 0.014 * (1 + StrictMath.sin(26 * x));
        nuclear = Math.max(0, nuclear - 0.8 * deposit) * (1 - 0.6 * (1 - spared));

        Arrays.fill(column, VITREOUS);
        top = anatomy.base(x, y) * rowsPerMillimetre;
        bruchsMembrane = top;
        // Light that no pigment stops falls deep into the choroid, in streaks.
        double streaks = StrictMath.sin(47 * x + 2 * StrictMath.sin(19 * x + 5 * y));
        paintChoroid(x, y, 85 + (55 + 22 * streaks) * (1 - intact), 0.24 + 0.3 * (1 - intact));
        stack(0.004, 150);
        stack(0.008 * (1 - intact), 190);
        stack(0.02 * (1 - intact), 105 + 25 * streaks);
        stackMottled(anatomy.height(Biomarker.FPED, x, y) * (1 + 0.22 * StrictMath.sin(8 * x)), 100, 45, 3 * x);
        stack(druse, 105);
        pigmentEpithelium = intact > 0 ? top - 0.011 * intact * rowsPerMillimetre : Double.NaN;
        stack(0.022 * intact, 215);
        stack(deposit, 165);
        stack(anatomy.height(Biomarker.SRF, x, y), FLUID);
        stack(0.018 * intact * spared, 125);
        stack(0.014 * intact * spared, 205);
        stack(0.014 * intact * spared, 70);
        stack(0.006 * intact * spared, 115);
        stack((nuclear + swelling - cyst) / 2, 52);
        stack(cyst, FLUID);
        stackMottled(anatomy.height(Biomarker.IRF, x, y), 38, 16, 35 * x);
        stack((nuclear + swelling - cyst) / 2, 52);
        stack(0.028 * inner, 108);
        stack(0.036 * inner, 66);
        stack(0.042 * inner, 116);
        stack(Math.max(0, 0.042 * inner - pucker), 90);
        stack(0.006 + inner * (0.012 + 0.004 * Math.max(0, x) + 0.008 * Math.abs(y)), 120 + 60 * inner);
        stack(pucker + 0.006 * membrane, VITREOUS);
        stack(0.009 * membrane, 235);
        paintFocus(anatomy, x, y);
    }

    /** Paints a hyperreflective focus over the layers, at a height that differs from one focus to the next. */
    private void paintFocus(Anatomy anatomy, double x, double y) {
        double thickness = anatomy.height(Biomarker.HF, x, y);
        if (thickness > 0) {
            double surface = top;
            double above = 0.135 + 0.04 * StrictMath.sin(2.4 * Math.rint(x / Anatomy.FOCUS_PITCH));
            top = bruchsMembrane - (above - thickness / 2) * rowsPerMillimetre;
            stack(thickness, 190);
            top = surface;
        }
    }

    /** Adds a layer in slices whose brightness swings about a level. The faster the phase runs along x, the finer the mottle. */
    private void stackMottled(double millimetres, double level, double swing, double phase) {
        int slices = millimetres > 0 ? 7 : 0;
        for (int slice = 0; slice < slices; slice++) {
            stack(
                    millimetres / slices,
                    level + swing * StrictMath.sin(2.6 * slice + phase + StrictMath.sin(0.6 * phase + slice)));
        }
    }

    /** Dims everything below the inner retina, where the vessels run. */
    private void castShadow(double light) {
        for (int row = (int) Math.max(0, top + 0.06 * rowsPerMillimetre); light < 1 && row < column.length; row++) {
            column[row] = VITREOUS + light * (column[row] - VITREOUS);
        }
    }

    private void paintChoroid(double x, double y, double brightness, double reachMillimetres) {
        double vessels = StrictMath.sin(23 * x + 9 * y + 3 * StrictMath.sin(7 * x));
        double fade = StrictMath.exp(-1 / (reachMillimetres * rowsPerMillimetre));
        double glow = brightness;
        for (int row = (int) Math.max(0, top); row < column.length; row++) {
            double fromVessels = ((row - top) / rowsPerMillimetre - 0.11) / 0.07;
            column[row] += glow * (1 + 0.3 * vessels * Math.max(0, 1 - fromVessels * fromVessels));
            glow *= fade;
        }
    }

    /** Adds a layer above the last, blending the rows that it covers in part. */
    private void stack(double millimetres, double level) {
        double bottom = top;
        top -= millimetres * rowsPerMillimetre;
        for (int row = (int) Math.max(0, top); row < Math.min(column.length, bottom); row++) {
            column[row] += (level - VITREOUS) * (Math.min(row + 1, bottom) - Math.max(row, top));
        }
    }
}
