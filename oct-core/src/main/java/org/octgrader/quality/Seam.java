package org.octgrader.quality;

import org.octgrader.scan.GreyImage;

/** A circular scan ends where it began, so its two edges show the same layers at the same depths. */
final class Seam {
    private Seam() {}

    /** Returns the correlation between the fine structure of the left edge and that of the right. */
    static double likeness(GreyImage image) {
        int columns = Math.max(1, image.width() / 128);
        return Correlation.of(detail(image, 0, columns), detail(image, image.width() - columns, columns));
    }

    /** Averages out the speckle, and takes away the broad rise and fall that all edges share. */
    private static double[] detail(GreyImage image, int firstColumn, int columns) {
        double[] sums = new double[image.height() + 1];
        for (int y = 0; y < image.height(); y++) {
            sums[y + 1] = sums[y];
            for (int x = firstColumn; x < firstColumn + columns; x++) {
                sums[y + 1] += image.get(x, y);
            }
        }
        int fine = Math.max(1, image.height() / 400);
        double[] detail = new double[image.height()];
        for (int y = 0; y < detail.length; y++) {
            detail[y] = meanAround(sums, y, fine) - meanAround(sums, y, 7 * fine);
        }
        return detail;
    }

    private static double meanAround(double[] sums, int row, int radius) {
        int from = Math.max(0, row - radius);
        int to = Math.min(sums.length - 1, row + radius + 1);
        return (sums[to] - sums[from]) / (to - from);
    }
}
