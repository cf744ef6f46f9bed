package org.octgrader.train.data;

import java.util.random.RandomGenerator;
import org.octgrader.quality.RetinaBand;
import org.octgrader.scan.BScan;
import org.octgrader.scan.Distance;
import org.octgrader.scan.GreyImage;
import org.octgrader.scan.Spacing;

/**
 * Makes a new B-scan with the same labels. It changes the whole picture before any framing, so a model also learns the
 * ways in which the framing itself varies. Size, aspect and padding then say nothing about the labels.
 */
public final class Augmentation {
    private static final double SPECTRALIS_DEPTH_MILLIMETRES = 1.92;

    private Augmentation() {}

    /** The same generator state gives the same picture. */
    public static BScan of(BScan scan, boolean healthy, RandomGenerator random) {
        RetinaBand band = RetinaBand.locate(scan.image());
        GreyImage image = DeviceLook.apply(Geometry.draw(band.image(), band, healthy, random), band, random);
        // A misstated depth shows the retina larger or smaller, as an export of unknown spacing does.
        double depth = scan.spacing().depth().millimetres().orElse(SPECTRALIS_DEPTH_MILLIMETRES / scan.height())
                * scan.height()
                * Math.exp(random.nextDouble(-0.22, 0.28));
        Distance row = Distance.ofMillimetres(depth / image.height(), Distance.Origin.ASSUMED);
        return BScan.of(image, new Spacing(Distance.UNKNOWN, row, Distance.UNKNOWN));
    }
}
