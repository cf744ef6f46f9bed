package org.octgrader.cohort.report;

import org.octgrader.quality.RetinaBand;
import org.octgrader.scan.GreyImage;
import org.octgrader.scan.Region;

/**
 * A B-scan with all but its retina blacked out, because an export may have printed a name above or below it. Immutable.
 *
 * @param image the picture, of the stored picture's size
 * @param retina the part that is not black
 */
public record RetinaPicture(GreyImage image, Region retina) {
    /** Keeps the retina that lies in the graded part of a stored picture. */
    public static RetinaPicture of(GreyImage stored, Region graded) {
        RetinaBand band = RetinaBand.locate(graded.cut(stored));
        int width = graded.width();
        int height = graded.height();
        double margin = height / 25.0;
        byte[] all = band.image().toArray();
        byte[] kept = new byte[all.length];
        int top = height;
        int bottom = 0;
        for (int x = 0; x < width; x++) {
            double centre = band.centreRow(x, width);
            int first = (int) Math.max(0, Math.min(height - 1, centre - band.rowsAbove() - margin));
            int end = (int) Math.min(height, Math.max(first + 1, centre + band.rowsBelow() + margin));
            for (int y = first; y < end; y++) {
                kept[y * width + x] = all[y * width + x];
            }
            top = Math.min(top, first);
            bottom = Math.max(bottom, end);
        }
        return new RetinaPicture(
                graded.putBack(GreyImage.adopt(width, height, kept), stored.width(), stored.height()),
                new Region(graded.left(), graded.top() + top, width, bottom - top));
    }
}
