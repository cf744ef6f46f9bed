package org.octgrader.measure.change;

import java.util.Optional;
import org.bytedeco.javacpp.FloatPointer;
import org.bytedeco.opencv.global.opencv_core;
import org.bytedeco.opencv.global.opencv_imgproc;
import org.bytedeco.opencv.opencv_core.Mat;
import org.bytedeco.opencv.opencv_core.Point2f;
import org.bytedeco.opencv.opencv_core.Scalar;
import org.bytedeco.opencv.opencv_core.Size;
import org.octgrader.measure.maps.Grid;
import org.octgrader.measurement.Alignment;
import org.octgrader.measurement.EnFaceMap;
import org.octgrader.measurement.FundusPoint;
import org.octgrader.measurement.Measurements;
import org.octgrader.measurement.RasterLayout;

/**
 * Aligns two scans by the shadows of the retinal vessels and the pattern of the choroid, which are particular to an
 * eye. Thickness is not used: any two maculae align by their pits.
 */
final class Registration {
    private static final double CELL_MM = 0.04;
    private static final double LARGEST_SIDE_MM = 9;
    private static final double FARTHEST_MM = 2;
    private static final double MOST_DEGREES = 15;
    private static final double COARSE_DEGREES = 1.5;
    private static final double FINEST_DEGREES = 0.1;
    private static final double LEAST_OVERLAP = 0.5;

    /** Detail is what lies between these two scales. */
    private static final double SPECKLE_MM = 0.05;

    private static final double BACKGROUND_MM = 0.25;

    private static final double CONTRAST_MM = 1;
    private static final double CHOROID_WEIGHT = 0.5;

    private final int side;
    private final int reach = (int) (FARTHEST_MM / CELL_MM);
    private final float[] earlier;
    private final float[] later;

    private Registration(Grid earlier, Grid later) {
        side = earlier.side();
        this.earlier = earlier.toArray();
        this.later = later.toArray();
    }

    /** Returns the best alignment, however poor, or nothing where the scans cannot be made to overlap. */
    static Optional<Alignment> of(Measurements earlier, Measurements later) {
        RasterLayout layout = earlier.maps().get(0).layout();
        double sideMm = Math.min(
                LARGEST_SIDE_MM, Math.max(layout.columns() * layout.columnMm(), layout.lines() * layout.lineMm()));
        Alignment best = new Registration(detail(earlier, sideMm), detail(later, sideMm)).search();
        return best.correlation() > 0 ? Optional.of(best) : Optional.empty();
    }

    private static Grid detail(Measurements scan, double sideMm) {
        return detail(scan.map(EnFaceMap.Kind.SHADOWS).orElseThrow(), sideMm)
                .combined(
                        detail(scan.map(EnFaceMap.Kind.LIGHT_BELOW_RPE).orElseThrow(), sideMm),
                        (shadows, light) -> shadows + CHOROID_WEIGHT * light);
    }

    /** Gives every part the same contrast, so that a lesion, which may have changed, does not outweigh the vessels. */
    private static Grid detail(EnFaceMap map, double sideMm) {
        Grid grid = Grid.of(map.layout(), withoutStripes(map), sideMm, CELL_MM);
        Grid measured =
                grid.combined(grid.blurred(SPECKLE_MM), (value, smooth) -> Double.isNaN(value) ? value : smooth);
        Grid detail = measured.combined(grid.blurred(BACKGROUND_MM), (fine, coarse) -> fine - coarse);
        Grid power = detail.combined(detail, (a, b) -> a * b).blurred(CONTRAST_MM);
        return detail.combined(power, (value, square) -> value / Math.sqrt(square + 1e-6));
    }

    /** B-scans differ in brightness, and their stripes would align with each other. */
    private static float[] withoutStripes(EnFaceMap map) {
        float[] values = map.toArray();
        int columns = map.layout().columns();
        for (int start = 0; start < values.length; start += columns) {
            double sum = 0;
            int count = 0;
            for (int cell = start; cell < start + columns; cell++) {
                sum += Float.isNaN(values[cell]) ? 0 : values[cell];
                count += Float.isNaN(values[cell]) ? 0 : 1;
            }
            for (int cell = start; cell < start + columns; cell++) {
                values[cell] -= (float) (sum / count);
            }
        }
        return values;
    }

    private Alignment search() {
        Alignment best = new Alignment(FundusPoint.ORIGIN, 0, 0);
        for (double degrees = -MOST_DEGREES; degrees <= MOST_DEGREES; degrees += COARSE_DEGREES) {
            best = better(best, bestShift(degrees));
        }
        for (double step = COARSE_DEGREES / 2; step >= FINEST_DEGREES / 2; step /= 2) {
            best = better(best, better(bestShift(best.degrees() - step), bestShift(best.degrees() + step)));
        }
        return best;
    }

    private static Alignment better(Alignment one, Alignment other) {
        return other.correlation() > one.correlation() ? other : one;
    }

    /** Correlates the two pictures at every shift, over just the cells that both have there. */
    private Alignment bestShift(double degrees) {
        float[] turned = turned(later, degrees);
        float[] products = correlate(power(earlier, 1), power(turned, 1));
        float[] earlierSquares = correlate(power(earlier, 2), power(turned, 0));
        float[] laterSquares = correlate(power(earlier, 0), power(turned, 2));
        double leastSquares = LEAST_OVERLAP * Math.min(sumOfSquares(earlier), sumOfSquares(turned));
        double[] correlations = new double[products.length];
        int shifts = 2 * reach + 1;
        int best = shifts + 1;
        for (int shift = 0; shift < products.length; shift++) {
            double squares = Math.sqrt((double) earlierSquares[shift] * laterSquares[shift]);
            correlations[shift] = squares > Math.max(1, leastSquares) ? products[shift] / squares : 0;
        }
        for (int y = 1; y < shifts - 1; y++) {
            for (int x = 1; x < shifts - 1; x++) {
                best = correlations[y * shifts + x] > correlations[best] ? y * shifts + x : best;
            }
        }
        Peak across = Peak.of(correlations[best - 1], correlations[best], correlations[best + 1]);
        Peak down = Peak.of(correlations[best - shifts], correlations[best], correlations[best + shifts]);
        int row = best / shifts;
        return new Alignment(
                new FundusPoint(
                        (best % shifts + across.offset - reach) * CELL_MM, (row + down.offset - reach) * CELL_MM),
                degrees,
                Math.min(1, correlations[best] + across.gain + down.gain));
    }

    /** The top of the parabola through three samples, from the middle one. */
    private record Peak(double offset, double gain) {
        static Peak of(double before, double at, double after) {
            double bend = before - 2 * at + after;
            double offset = bend < 0 && before > 0 && after > 0
                    ? Math.max(-0.5, Math.min(0.5, (before - after) / (2 * bend)))
                    : 0;
            return new Peak(offset, (after - before) * offset / 4);
        }
    }

    private float[] turned(float[] cells, double degrees) {
        try (Mat picture = picture(cells);
                Mat turned = new Mat();
                Point2f middle = new Point2f((side - 1) / 2f, (side - 1) / 2f);
                // OpenCV counts angles anticlockwise.
                Mat rotation = opencv_imgproc.getRotationMatrix2D(middle, -degrees, 1);
                Size size = new Size(side, side);
                Scalar outside = new Scalar(Double.NaN)) {
            opencv_imgproc.warpAffine(
                    picture, turned, rotation, size, opencv_imgproc.INTER_LINEAR, opencv_core.BORDER_CONSTANT, outside);
            return cells(turned);
        }
    }

    private float[] correlate(float[] fixed, float[] moving) {
        try (Mat picture = picture(fixed);
                Mat template = picture(moving);
                Mat padded = new Mat();
                Mat sums = new Mat()) {
            opencv_core.copyMakeBorder(picture, padded, reach, reach, reach, reach, opencv_core.BORDER_CONSTANT);
            opencv_imgproc.matchTemplate(padded, template, sums, opencv_imgproc.TM_CCORR);
            return cells(sums);
        }
    }

    private Mat picture(float[] cells) {
        Mat picture = new Mat(side, side, opencv_core.CV_32FC1);
        new FloatPointer(picture.data()).put(cells);
        return picture;
    }

    private static float[] cells(Mat picture) {
        float[] cells = new float[(int) picture.total()];
        new FloatPointer(picture.data()).get(cells);
        return cells;
    }

    /** Returns each cell to a power, and 0 where it was not measured. */
    private static float[] power(float[] cells, int exponent) {
        float[] result = new float[cells.length];
        for (int cell = 0; cell < cells.length; cell++) {
            float value = cells[cell];
            result[cell] = Float.isNaN(value) ? 0 : exponent == 0 ? 1 : exponent == 1 ? value : value * value;
        }
        return result;
    }

    private static double sumOfSquares(float[] cells) {
        double sum = 0;
        for (float square : power(cells, 2)) {
            sum += square;
        }
        return sum;
    }
}
