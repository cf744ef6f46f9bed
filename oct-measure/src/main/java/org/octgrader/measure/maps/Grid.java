package org.octgrader.measure.maps;

import java.util.function.DoubleBinaryOperator;
import org.bytedeco.javacpp.FloatPointer;
import org.bytedeco.opencv.global.opencv_core;
import org.bytedeco.opencv.global.opencv_imgproc;
import org.bytedeco.opencv.opencv_core.Mat;
import org.bytedeco.opencv.opencv_core.Size;
import org.octgrader.measurement.FundusPoint;
import org.octgrader.measurement.RasterLayout;

/** A square picture of the fundus with square cells, centred on the scan, on which filters work alike in all directions. */
public final class Grid {
    private final int side;
    private final double cellMm;

    /** Row by row; NaN is not measured. */
    private final float[] values;

    private Grid(int side, double cellMm, float[] values) {
        this.side = side;
        this.cellMm = cellMm;
        this.values = values;
    }

    /** Resamples the values of a raster: averaged along each line over a cell, and interpolated between lines. */
    public static Grid of(RasterLayout layout, float[] raster, double sideMm, double cellMm) {
        int side = 2 * (int) (sideMm / cellMm / 2) + 1;
        Grid grid = new Grid(side, cellMm, new float[side * side]);
        int reach = (int) (cellMm / layout.columnMm() / 2);
        for (int cell = 0; cell < grid.values.length; cell++) {
            FundusPoint place = grid.place(cell % side, Math.floorDiv(cell, side));
            int middle = (int) Math.round(layout.columnAt(place));
            double line = layout.lineAt(place);
            int below = (int) Math.floor(line);
            double sum = 0;
            double weights = 0;
            for (int near = Math.max(0, below); near <= Math.min(layout.lines() - 1, below + 1); near++) {
                double weight = 1 - Math.abs(line - near);
                for (int x = Math.max(0, middle - reach); x <= Math.min(layout.columns() - 1, middle + reach); x++) {
                    float value = raster[near * layout.columns() + x];
                    sum += Float.isNaN(value) ? 0 : weight * value;
                    weights += Float.isNaN(value) ? 0 : weight;
                }
            }
            grid.values[cell] = weights >= reach + 0.5 ? (float) (sum / weights) : Float.NaN;
        }
        return grid;
    }

    /** Returns the number of cells along a side, which is odd. */
    public int side() {
        return side;
    }

    /** Returns the place of a cell. */
    public FundusPoint place(double x, double y) {
        return new FundusPoint((x - (side - 1) / 2.0) * cellMm, (y - (side - 1) / 2.0) * cellMm);
    }

    /** Returns the value of a cell; NaN outside. */
    public float at(int x, int y) {
        return x < 0 || y < 0 || x >= side || y >= side ? Float.NaN : values[y * side + x];
    }

    /** Returns a Gaussian mean of the measured cells; NaN where there are hardly any. */
    public Grid blurred(double sigmaMm) {
        float[] filled = new float[values.length];
        float[] weights = new float[values.length];
        for (int cell = 0; cell < values.length; cell++) {
            filled[cell] = Float.isNaN(values[cell]) ? 0 : values[cell];
            weights[cell] = Float.isNaN(values[cell]) ? 0 : 1;
        }
        blur(filled, sigmaMm);
        blur(weights, sigmaMm);
        for (int cell = 0; cell < values.length; cell++) {
            filled[cell] = weights[cell] > 0.2f ? filled[cell] / weights[cell] : Float.NaN;
        }
        return new Grid(side, cellMm, filled);
    }

    /** Returns a function of each cell and the same one of another grid of this size. */
    public Grid combined(Grid other, DoubleBinaryOperator function) {
        float[] result = new float[values.length];
        for (int cell = 0; cell < result.length; cell++) {
            result[cell] = (float) function.applyAsDouble(values[cell], other.values[cell]);
        }
        return new Grid(side, cellMm, result);
    }

    /** Returns the values row by row. The caller owns the array. */
    public float[] toArray() {
        return values.clone();
    }

    private void blur(float[] cells, double sigmaMm) {
        try (Mat picture = new Mat(side, side, opencv_core.CV_32FC1);
                Size fromSigma = new Size(0, 0)) {
            FloatPointer data = new FloatPointer(picture.data());
            data.put(cells);
            opencv_imgproc.GaussianBlur(picture, picture, fromSigma, sigmaMm / cellMm);
            data.get(cells);
        }
    }
}
