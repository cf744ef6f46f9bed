package org.octgrader.cohort.report;

import java.util.Arrays;
import org.octgrader.io.OctImages;
import org.octgrader.quality.RetinaBand;
import org.octgrader.resampling.Filter;
import org.octgrader.resampling.Resampler;
import org.octgrader.scan.BScan;
import org.octgrader.scan.GreyImage;

/** Small pictures for the review queue. */
public final class Thumbnails {
    private static final int WIDTH = 384;
    private static final int HEIGHT = 192;

    private Thumbnails() {}

    /** Returns the retina alone. All above and below it is black, because an export may have printed a name there. */
    public static byte[] jpeg(BScan scan) {
        RetinaBand band = RetinaBand.locate(scan.image());
        int width = scan.width();
        double margin = scan.height() / 25.0;
        byte[] all = band.image().toArray();
        byte[] kept = new byte[all.length];
        int top = scan.height();
        int bottom = 0;
        for (int x = 0; x < width; x++) {
            double centre = band.centreRow(x, width);
            int first = (int) Math.max(0, Math.min(scan.height() - 1, centre - band.rowsAbove() - margin));
            int end = (int) Math.min(scan.height(), Math.max(first + 1, centre + band.rowsBelow() + margin));
            for (int y = first; y < end; y++) {
                kept[y * width + x] = all[y * width + x];
            }
            top = Math.min(top, first);
            bottom = Math.max(bottom, end);
        }
        GreyImage retina = GreyImage.adopt(width, bottom - top, Arrays.copyOfRange(kept, top * width, bottom * width));
        return OctImages.toJpeg(Resampler.resize(retina, WIDTH, HEIGHT, Filter.ANTIALIASED_BILINEAR));
    }
}
