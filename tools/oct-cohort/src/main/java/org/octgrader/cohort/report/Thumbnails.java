package org.octgrader.cohort.report;

import java.util.Arrays;
import java.util.DoubleSummaryStatistics;
import java.util.stream.IntStream;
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
    private static final int COLUMNS = 32;

    private Thumbnails() {}

    /** Returns the rows that hold the retina. That also leaves out any caption that an export put above or below it. */
    public static byte[] jpeg(BScan scan) {
        RetinaBand band = RetinaBand.locate(scan.image());
        DoubleSummaryStatistics centre = IntStream.range(0, COLUMNS)
                .mapToDouble(column -> band.centreRow(column, COLUMNS))
                .summaryStatistics();
        double margin = scan.height() / 25.0;
        int top = (int) Math.max(0, Math.min(scan.height() - 1, centre.getMin() - band.rowsAbove() - margin));
        int bottom = (int) Math.min(scan.height(), Math.max(top + 1, centre.getMax() + band.rowsBelow() + margin));
        byte[] rows = Arrays.copyOfRange(band.image().toArray(), top * scan.width(), bottom * scan.width());
        GreyImage retina = GreyImage.adopt(scan.width(), bottom - top, rows);
        return OctImages.toJpeg(Resampler.resize(retina, WIDTH, HEIGHT, Filter.ANTIALIASED_BILINEAR));
    }
}
