package org.octgrader.measure.layers;

import java.util.Arrays;
import org.bytedeco.javacpp.FloatPointer;
import org.bytedeco.opencv.global.opencv_core;
import org.bytedeco.opencv.global.opencv_imgproc;
import org.bytedeco.opencv.opencv_core.Mat;
import org.bytedeco.opencv.opencv_core.Size;
import org.octgrader.quality.RetinaBand;
import org.octgrader.scan.GreyImage;

/**
 * A B-scan made ready for the searches, so that they see every device alike: resampled to one physical scale, with the
 * tilt and curve of the eye taken out, lightly smoothed, and with levels from 0 (background) to about 1 (brightest
 * layers). A position here is in cells, with the middle of the first at 0.
 */
final class FlatScan {
    static final double ROW_UM = 3.87;
    static final double COLUMN_UM = 23.4;

    /** The room that is kept above and below the band, which may have missed a thin roof or a dim floor. */
    private static final int MARGIN = rows(250);

    private static final int FEWEST_COLUMNS = 32;
    private static final int MOST_COLUMNS = 1024;
    private static final int MOST_ROWS = 4096;

    final int columns;
    final int rows;

    /** By column, then by row. */
    final float[][] levels;

    /** The row of the unflattened picture at which each column starts. */
    private final float[] tops;

    private final int pictureRows;
    private final GreyImage stored;

    FlatScan(RetinaBand band, PixelSize size) {
        stored = band.image();
        columns = clamp(stored.width() * size.columnUm() / COLUMN_UM, FEWEST_COLUMNS, MOST_COLUMNS);
        pictureRows = clamp(stored.height() * size.rowUm() / ROW_UM, 2, MOST_ROWS);
        double shrink = (double) pictureRows / stored.height();
        int above = (int) (band.rowsAbove() * shrink) + MARGIN;
        rows = above + (int) (band.rowsBelow() * shrink) + MARGIN;
        tops = new float[columns];
        for (int x = 0; x < columns; x++) {
            tops[x] = (float) (band.centreRow(x, columns) * shrink - above);
        }
        levels = smoothed(flattened(resampledColumns(), band));
    }

    /** Returns the number of rows nearest to a depth. */
    static int rows(double micrometres) {
        return (int) Math.round(micrometres / ROW_UM);
    }

    /** Returns the number of columns nearest to a width. */
    static int columns(double micrometres) {
        return (int) Math.round(micrometres / COLUMN_UM);
    }

    /**
     * Undoes most of the logarithm of a display level. That widens every bright layer, so an edge is placed on this
     * scale.
     */
    static float amplitude(float level) {
        return level * level;
    }

    /** Returns how many rows a column was moved up to flatten the scan. */
    float shift(int column) {
        return tops[column];
    }

    /** Returns whether a position lies inside the stored picture, by at least this many rows. */
    boolean isInside(int column, float row, int margin) {
        return row + tops[column] >= margin && row + tops[column] < pictureRows - margin;
    }

    /** Returns the mean level of a column from one row up to another; rows outside are dark. */
    float mean(int column, int from, int to) {
        float sum = 0;
        for (int y = Math.max(0, from); y < Math.min(rows, to); y++) {
            sum += levels[column][y];
        }
        return sum / Math.max(1, to - from);
    }

    /** Returns a line in the columns of the stored picture, as rows from its top edge. NaN stays NaN. */
    float[] toStored(float[] line) {
        float[] result = new float[stored.width()];
        float stretch = (float) stored.height() / pictureRows;
        for (int x = 0; x < result.length; x++) {
            float at = Math.max(0, Math.min(columns - 1, (x + 0.5f) * columns / result.length - 0.5f));
            int left = Math.min(columns - 2, (int) at);
            float start = line[left] + tops[left];
            float end = line[left + 1] + tops[left + 1];
            result[x] = (start + (at - left) * (end - start) + 0.5f) * stretch;
        }
        return result;
    }

    private byte[] resampledColumns() {
        try (Mat source = new Mat(stored.height(), stored.width(), opencv_core.CV_8UC1);
                Mat small = new Mat();
                Mat turned = new Mat();
                Size size = new Size(columns, pictureRows)) {
            source.data().put(stored.toArray());
            opencv_imgproc.resize(source, small, size, 0, 0, opencv_imgproc.INTER_AREA);
            opencv_core.transpose(small, turned);
            byte[] pixels = new byte[columns * pictureRows];
            turned.data().get(pixels);
            return pixels;
        }
    }

    private float[] flattened(byte[] pixels, RetinaBand band) {
        // Padding is darker than the vitreous. Raised to the background, it has no edge to be taken for a layer.
        float[] levelOfGrey = new float[256];
        for (int grey = band.background(); grey < levelOfGrey.length; grey++) {
            levelOfGrey[grey] = (grey - band.background()) / (float) Math.max(1, band.peak() - band.background());
        }
        float[] flat = new float[columns * rows];
        for (int x = 0; x < columns; x++) {
            int top = (int) Math.floor(tops[x]);
            float fraction = tops[x] - top;
            for (int y = Math.max(0, -top); y < Math.min(rows, pictureRows - 1 - top); y++) {
                float upper = levelOfGrey[pixels[x * pictureRows + top + y] & 0xFF];
                float lower = levelOfGrey[pixels[x * pictureRows + top + y + 1] & 0xFF];
                flat[x * rows + y] = upper + fraction * (lower - upper);
            }
        }
        return flat;
    }

    private float[][] smoothed(float[] flat) {
        try (Mat picture = new Mat(columns, rows, opencv_core.CV_32FC1);
                Size kernel = new Size(5, 5)) {
            FloatPointer data = new FloatPointer(picture.data());
            data.put(flat);
            opencv_imgproc.GaussianBlur(picture, picture, kernel, 0.9);
            data.get(flat);
        }
        float[][] result = new float[columns][];
        Arrays.setAll(result, x -> Arrays.copyOfRange(flat, x * rows, (x + 1) * rows));
        return result;
    }

    private static int clamp(double value, int least, int most) {
        return (int) Math.max(least, Math.min(most, Math.round(value)));
    }
}
