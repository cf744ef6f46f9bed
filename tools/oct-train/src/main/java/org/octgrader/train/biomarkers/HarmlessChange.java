package org.octgrader.train.biomarkers;

import org.octgrader.quality.RetinaBand;
import org.octgrader.resampling.Filter;
import org.octgrader.resampling.Resampler;
import org.octgrader.scan.BScan;
import org.octgrader.scan.GreyImage;
import org.octgrader.scan.Region;

/** Changes that alter no finding. Calls that move under one show a shortcut that the model has learned. */
public enum HarmlessChange {
    MIRRORED("mirrored"),
    OTHER_WIDTH("other width"),
    BLACK_WEDGES("black wedges"),
    BLACK_ROWS("black rows");

    private static final int ADDED_ROWS = 250;

    final String description;

    HarmlessChange(String description) {
        this.description = description;
    }

    public BScan apply(BScan scan) {
        return switch (this) {
            case MIRRORED -> BScan.of(mirrored(scan.image()), scan.spacing());
            case OTHER_WIDTH ->
                Resampler.toSize(scan.width() > 600 ? 512 : 1024, scan.height(), Filter.ANTIALIASED_BILINEAR)
                        .resample(scan);
            case BLACK_WEDGES -> BScan.of(RetinaBand.locate(scan.image()).image(), scan.spacing());
            case BLACK_ROWS ->
                BScan.of(
                        new Region(0, ADDED_ROWS, scan.width(), scan.height())
                                .putBack(
                                        BLACK_WEDGES.apply(scan).image(), scan.width(), scan.height() + 2 * ADDED_ROWS),
                        scan.spacing());
        };
    }

    private static GreyImage mirrored(GreyImage image) {
        byte[] pixels = new byte[image.width() * image.height()];
        for (int i = 0; i < pixels.length; i++) {
            pixels[i] = (byte) image.get(image.width() - 1 - i % image.width(), i / image.width());
        }
        return GreyImage.adopt(image.width(), image.height(), pixels);
    }
}
