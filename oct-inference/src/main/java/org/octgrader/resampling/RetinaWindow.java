package org.octgrader.resampling;

import org.octgrader.quality.RetinaBand;
import org.octgrader.scan.BScan;
import org.octgrader.scan.GreyImage;

/** The geometry and intensity scale of {@link Framing#RETINA}. Trained weights depend on every constant here. */
final class RetinaWindow {
    private static final double DEPTH_MILLIMETRES = 0.8;

    /** Nearly every spectral-domain device images about this depth, so it stands in for an unknown spacing. */
    private static final double USUAL_SCAN_DEPTH_MILLIMETRES = 1.92;

    /** Room round a retina that fills the window, as a share of its thickness. */
    private static final double MARGIN = 0.25;

    /** Of the spare rows, this share goes above the retina; the rest shows the choroid. */
    private static final double SPARE_ABOVE = 0.4;

    /** Leaves room for foci that are brighter than the brightest layer. */
    private static final double PEAK_LEVEL = 215;

    private final RetinaBand band;
    private final double rows;
    private final double rowsAboveCentre;

    RetinaWindow(BScan scan, RetinaBand band) {
        this.band = band;
        double rowMillimetres =
                scan.spacing().depth().millimetres().orElse(USUAL_SCAN_DEPTH_MILLIMETRES / scan.height());
        double thickness = band.rowsAbove() + band.rowsBelow();
        rows = Math.max(Math.min(DEPTH_MILLIMETRES / rowMillimetres, 2.0 * scan.height()), thickness * (1 + MARGIN));
        rowsAboveCentre = band.rowsAbove() + SPARE_ABOVE * (rows - thickness);
    }

    GreyImage cut(int width, int height, Filter filter) {
        GreyImage image = band.image();
        double[] tops = new double[width];
        double highest = image.height() - 1;
        double lowest = 0;
        for (int x = 0; x < width; x++) {
            tops[x] = top(x, width);
            highest = Math.min(highest, tops[x]);
            lowest = Math.max(lowest, tops[x] + rows);
        }
        int firstRow = (int) Math.max(0, highest - 2);
        int rowCount = (int) Math.max(1, Math.min(image.height(), lowest + 2) - firstRow);
        byte[] strip = new byte[rowCount * image.width()];
        image.pixels().get(firstRow * image.width(), strip);
        int scaledRows = (int) Math.max(1, Math.min(Resampler.LONGEST_SIDE, Math.round(rowCount * height / rows)));
        byte[] scaled = Resampler.resize(GreyImage.adopt(image.width(), rowCount, strip), width, scaledRows, filter)
                .toArray();

        // Each column slides by its own offset, in 256ths of a row.
        int[] offsets = new int[width];
        for (int x = 0; x < width; x++) {
            offsets[x] = (int) Math.round((tops[x] - firstRow) * scaledRows / rowCount * 256);
        }
        byte[] stretch = stretch();
        byte[] window = new byte[width * height];
        for (int y = 0; y < height; y++) {
            for (int x = 0; x < width; x++) {
                int row = y + (offsets[x] >> 8);
                if (row >= 0 && row < scaledRows - 1) {
                    int upper = scaled[row * width + x] & 0xFF;
                    int lower = scaled[(row + 1) * width + x] & 0xFF;
                    window[y * width + x] = stretch[upper + (((lower - upper) * (offsets[x] & 0xFF) + 128) >> 8)];
                }
            }
        }
        return GreyImage.adopt(width, height, window);
    }

    /** Undoes the geometry of {@link #cut}; the B-scan outside the window is black. */
    GreyImage putBack(GreyImage picture) {
        int width = band.image().width();
        int height = band.image().height();
        int span = (int) Math.min(Resampler.LONGEST_SIDE, Math.round(rows));
        GreyImage stretched = Resampler.resize(picture, width, span, Filter.ANTIALIASED_BILINEAR);
        byte[] pixels = new byte[width * height];
        for (int x = 0; x < width; x++) {
            int top = (int) Math.round(top(x, width));
            for (int y = Math.max(0, top); y < Math.min(height, top + span); y++) {
                pixels[y * width + x] = (byte) stretched.get(x, y - top);
            }
        }
        return GreyImage.adopt(width, height, pixels);
    }

    /** Returns the B-scan's row at the window's upper edge, in one of {@code columns} equal columns. */
    private double top(int column, int columns) {
        return band.centreRow(column, columns) - rowsAboveCentre;
    }

    private byte[] stretch() {
        double gain = PEAK_LEVEL / Math.max(1, band.peak() - band.background());
        byte[] table = new byte[256];
        for (int level = band.background(); level < table.length; level++) {
            table[level] = (byte) Math.min(255, Math.round((level - band.background()) * gain));
        }
        return table;
    }
}
