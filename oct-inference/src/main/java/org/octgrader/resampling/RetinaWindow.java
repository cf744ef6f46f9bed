package org.octgrader.resampling;

import java.util.Arrays;
import java.util.function.UnaryOperator;
import org.octgrader.quality.RetinaBand;
import org.octgrader.quality.RetinaOutline;
import org.octgrader.scan.BScan;
import org.octgrader.scan.Distance;
import org.octgrader.scan.GreyImage;

/** The geometry and intensity scale of the framings that follow the retina. Trained weights depend on every constant here. */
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

    /** A scaled window is this many times as deep as the retina is thick, which is 0.7 mm in a usual eye. */
    private static final double THICKNESSES = 2.6;

    /** Where the spacing is known, a misjudged thickness cannot take a scaled window's usual depth outside these. */
    private static final double SHALLOWEST_MILLIMETRES = 0.55;

    private static final double DEEPEST_MILLIMETRES = 0.95;

    /** A scaled window has at least this many thicknesses to spare, and this share of them above the retina. */
    private static final double LEAST_SPARE = 1;

    private static final double SCALED_SPARE_ABOVE = 0.28;

    private final RetinaBand band;
    private final int background;

    /** The B-scan's row at which the band's picture starts. */
    private final int firstRow;

    private final double rows;
    private final double rowsAboveCentre;

    private RetinaWindow(RetinaBand band, int background, int firstRow, double rows, double rowsAboveCentre) {
        this.band = band;
        this.background = background;
        this.firstRow = firstRow;
        this.rows = rows;
        this.rowsAboveCentre = rowsAboveCentre;
    }

    /** Places the window of {@link Framing#RETINA}. */
    static RetinaWindow ofFixedDepth(BScan scan, RetinaBand band) {
        double rowMillimetres =
                scan.spacing().depth().millimetres().orElse(USUAL_SCAN_DEPTH_MILLIMETRES / scan.height());
        double thickness = band.rowsAbove() + band.rowsBelow();
        double rows =
                Math.max(Math.min(DEPTH_MILLIMETRES / rowMillimetres, 2.0 * scan.height()), thickness * (1 + MARGIN));
        return new RetinaWindow(band, band.background(), 0, rows, band.rowsAbove() + SPARE_ABOVE * (rows - thickness));
    }

    /** Places the window of {@link Framing#RETINA_SCALED}. */
    static RetinaWindow scaled(BScan scan, RetinaBand band) {
        RetinaOutline outline = RetinaOutline.of(band);
        double usual = THICKNESSES * outline.thickness();
        Distance row = scan.spacing().depth();
        if (row.millimetres().isPresent() && row.origin() != Distance.Origin.ASSUMED) {
            double millimetres = row.millimetres().getAsDouble();
            double plausible = Math.max(SHALLOWEST_MILLIMETRES, Math.min(DEEPEST_MILLIMETRES, usual * millimetres));
            // A spacing that is far off was misstated, and must not shrink the retina to a line.
            usual = Math.max(usual / 2, Math.min(2 * usual, plausible / millimetres));
        }
        double span = outline.rowsAbove() + outline.rowsBelow();
        double rows = Math.max(usual, span + LEAST_SPARE * usual / THICKNESSES);
        return new RetinaWindow(
                outline.band(),
                outline.background(),
                outline.firstRow(),
                rows,
                outline.rowsAbove() + SCALED_SPARE_ABOVE * (rows - span));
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
        int stripTop = (int) Math.max(0, highest - 2);
        int rowCount = (int) Math.max(1, Math.min(image.height(), lowest + 2) - stripTop);
        byte[] strip = new byte[rowCount * image.width()];
        image.pixels().get(stripTop * image.width(), strip);
        int scaledRows = (int) Math.max(1, Math.min(Resampler.LONGEST_SIDE, Math.round(rowCount * height / rows)));
        byte[] scaled = Resampler.resize(GreyImage.adopt(image.width(), rowCount, strip), width, scaledRows, filter)
                .toArray();

        // Each column slides by its own offset, in 256ths of a row.
        int[] offsets = new int[width];
        for (int x = 0; x < width; x++) {
            offsets[x] = (int) Math.round((tops[x] - stripTop) * scaledRows / rowCount * 256);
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

    /** Returns what undoes the geometry of {@link #cut}, for a B-scan of this height. It is black outside the window. */
    UnaryOperator<GreyImage> unframing(int height) {
        int[] tops = new int[band.image().width()];
        Arrays.setAll(tops, x -> firstRow + (int) Math.round(top(x, tops.length)));
        int span = (int) Math.max(1, Math.min(Resampler.LONGEST_SIDE, Math.round(rows)));
        return picture ->
                putBack(Resampler.resize(picture, tops.length, span, Filter.ANTIALIASED_BILINEAR), tops, height);
    }

    private static GreyImage putBack(GreyImage window, int[] tops, int height) {
        int width = tops.length;
        byte[] pixels = new byte[width * height];
        for (int x = 0; x < width; x++) {
            for (int y = Math.max(0, tops[x]); y < Math.min(height, tops[x] + window.height()); y++) {
                pixels[y * width + x] = (byte) window.get(x, y - tops[x]);
            }
        }
        return GreyImage.adopt(width, height, pixels);
    }

    /** Returns the band's row at the window's upper edge, in one of {@code columns} equal columns. */
    private double top(int column, int columns) {
        return band.centreRow(column, columns) - rowsAboveCentre;
    }

    private byte[] stretch() {
        double gain = PEAK_LEVEL / Math.max(1, band.peak() - background);
        byte[] table = new byte[256];
        for (int level = background; level < table.length; level++) {
            table[level] = (byte) Math.min(255, Math.round((level - background) * gain));
        }
        return table;
    }
}
