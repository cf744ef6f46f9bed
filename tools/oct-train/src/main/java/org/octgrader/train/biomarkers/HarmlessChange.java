package org.octgrader.train.biomarkers;

import org.octgrader.quality.RetinaBand;
import org.octgrader.resampling.Filter;
import org.octgrader.resampling.Resampler;
import org.octgrader.scan.BScan;
import org.octgrader.scan.GreyImage;

/** Changes that alter no finding. Calls that move under one show a shortcut that the model has learned. */
public enum HarmlessChange {
    MIRRORED("mirrored"),
    OTHER_WIDTH("other width"),
    BLACK_PADDING("black padding");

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
            case BLACK_PADDING -> BScan.of(RetinaBand.locate(scan.image()).image(), scan.spacing());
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
