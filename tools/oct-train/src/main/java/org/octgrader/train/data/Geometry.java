package org.octgrader.train.data;

import java.nio.ByteBuffer;
import java.util.Arrays;
import java.util.random.RandomGenerator;
import org.octgrader.quality.RetinaBand;
import org.octgrader.quality.RetinaOutline;
import org.octgrader.resampling.Filter;
import org.octgrader.resampling.Resampler;
import org.octgrader.scan.GreyImage;

/** Redraws a B-scan as another scan of the same eye might lie: mirrored, tilted, curved, wider or narrower. */
final class Geometry {
    private Geometry() {}

    static Drawing draw(RetinaOutline outline, Crop crop, RandomGenerator random) {
        RetinaBand band = outline.band();
        // The size sets how sharp the picture is, and how coarse the speckle that is added to it.
        int width = random.nextInt(352, 540);
        double thickness = random.nextDouble(46, 74);
        double span = Math.min(3, (outline.rowsAbove() + outline.rowsBelow()) / outline.thickness());
        double rowScale = thickness / outline.thickness();
        // In retinal thicknesses, from the middle to either edge. A long eye, or a beam off centre, tilts it steeply.
        double tilt = random.nextDouble() < 0.08 ? random.nextDouble(-2, 2) : random.nextGaussian(0, 0.25);
        double roomToTilt = Math.max(0, Math.abs(tilt) - 0.3);
        double spareAbove = roomToTilt + random.nextDouble(0.6, 1.4);
        int height = (int) (thickness * (span + spareAbove + roomToTilt + random.nextDouble(1.1, 2.2)));

        double left = (double) crop.from() / Places.STRIPS;
        double right = (double) crop.to() / Places.STRIPS;
        // How much of the original's width would fill the new picture.
        double field = crop.isWhole()
                ? random.nextDouble() < 0.3 ? random.nextDouble(1, 1.5) : random.nextDouble(0.92, 1)
                : Math.max(right - left, Math.exp(random.nextDouble(-0.45, 0.3)));
        int sourceWidth = (int) (width / field);
        int first = (int) (left * sourceWidth);
        int kept = Math.max(1, (int) (right * sourceWidth) - first);
        int start = kept < width ? random.nextInt(width - kept + 1) : -random.nextInt(kept - width + 1);
        boolean mirrored = random.nextBoolean();

        Source source = Source.of(band.image(), left, right, kept, rowScale);
        float[] centres =
                centreLine(width, outline.rowsAbove() * rowScale + spareAbove * thickness, thickness, tilt, random);
        Drawing drawing = new Drawing(
                width,
                height,
                new float[width * height],
                new int[width],
                new float[width],
                new float[width],
                thickness);
        int[] columns = new int[width];
        double[] shifts = new double[width];
        for (int x = 0; x < width; x++) {
            // Past its edges the kept part is reflected, which is seamless once the retina is level.
            int along = Math.floorMod((mirrored ? width - 1 - x : x) - start, 2 * kept);
            columns[x] = along < kept ? along : 2 * kept - 1 - along;
            double share = left + (right - left) * (columns[x] + 0.5) / kept;
            shifts[x] = band.centreRow(first + columns[x], sourceWidth) * rowScale - centres[x];
            drawing.strips()[x] = (int) (share * Places.STRIPS);
            drawing.surface()[x] = (float) (centres[x] + outline.surfaceAt(share) * rowScale);
            drawing.floor()[x] = (float) (centres[x] + outline.floorAt(share) * rowScale);
        }
        source.copyInto(drawing, columns, shifts);
        return drawing;
    }

    /** The kept columns of the original, at the new scale. */
    @SuppressWarnings("ArrayRecordComponent") // Never compared.
    private record Source(int width, int height, byte[] pixels) {
        static Source of(GreyImage original, double left, double right, int width, double rowScale) {
            int from = (int) (left * original.width());
            int columns = Math.max(1, (int) (right * original.width()) - from);
            byte[] part = new byte[columns * original.height()];
            ByteBuffer all = original.pixels();
            for (int y = 0; y < original.height(); y++) {
                all.get(y * original.width() + from, part, y * columns, columns);
            }
            int height = (int) Math.max(2, Math.min(Resampler.LONGEST_SIDE, Math.round(original.height() * rowScale)));
            GreyImage scaled = Resampler.resize(
                    GreyImage.adopt(columns, original.height(), part), width, height, Filter.ANTIALIASED_BILINEAR);
            return new Source(width, height, scaled.toArray());
        }

        void copyInto(Drawing drawing, int[] columns, double[] shifts) {
            int[] whole = Arrays.stream(shifts)
                    .mapToInt(shift -> (int) Math.floor(shift))
                    .toArray();
            for (int y = 0; y < drawing.height(); y++) {
                for (int x = 0; x < drawing.width(); x++) {
                    int row = y + whole[x];
                    if (row >= 0 && row < height - 1) {
                        int upper = pixels[row * width + columns[x]] & 0xFF;
                        int lower = pixels[(row + 1) * width + columns[x]] & 0xFF;
                        drawing.pixels()[y * drawing.width() + x] =
                                upper + (lower - upper) * (float) (shifts[x] - whole[x]);
                    }
                }
            }
        }
    }

    private static float[] centreLine(int width, double level, double thickness, double tilt, RandomGenerator random) {
        double curvature = random.nextGaussian(-0.1, 0.25);
        // Eye movement and staphyloma bend every layer together, which drusen do not.
        double wave = random.nextDouble() < 0.4 ? random.nextDouble(0.16) : 0;
        double frequency = random.nextDouble(2, 8);
        double phase = random.nextDouble(2 * Math.PI);
        float[] centres = new float[width];
        for (int x = 0; x < width; x++) {
            double u = 2.0 * x / width - 1;
            double bend = wave * 2 / frequency * Math.sin(frequency * u + phase);
            centres[x] = (float) (level + thickness * (tilt * u + curvature * (u * u - 0.3) + bend));
        }
        return centres;
    }
}
