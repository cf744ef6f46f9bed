package org.octgrader.io;

import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import javax.swing.ImageIcon;
import javax.swing.JFrame;
import javax.swing.JLabel;
import javax.swing.SwingUtilities;
import org.octgrader.grading.ActivationMaps;
import org.octgrader.grading.Label;
import org.octgrader.io.codec.ImageWriters;
import org.octgrader.scan.BScan;
import org.octgrader.scan.GreyImage;
import org.octgrader.scan.Photograph;

/**
 * A B-scan with one activation map over it, tinted from yellow to red as in the report. A lesion that is absent gives no tint. Immutable.
 */
public final class Overlay {
    /** Only the upper part of a map is tinted, and never opaquely, so that the tissue stays readable. */
    private static final double FAINTEST = 0.3;

    private static final double OPACITY = 120 / 255.0;

    private final Label biomarker;
    private final Photograph picture;

    private Overlay(Label biomarker, Photograph picture) {
        this.biomarker = biomarker;
        this.picture = picture;
    }

    /**
     * Lays a biomarker's map over the B-scan that it was made from.
     *
     * @throws IllegalArgumentException if there is no such map, or it has another size
     */
    public static Overlay of(BScan scan, ActivationMaps maps, Label biomarker) {
        GreyImage map = maps.of(biomarker)
                .orElseThrow(() -> new IllegalArgumentException(
                        "There is no map of " + biomarker + ": it is not assessed, or the bundle gives no maps"));
        if (map.width() != scan.width() || map.height() != scan.height()) {
            throw new IllegalArgumentException("The maps are not those of " + scan);
        }
        GreyImage grey = scan.image();
        return new Overlay(
                biomarker,
                new Photograph(List.of(tint(grey, map, 255, 255), tint(grey, map, 210, 0), tint(grey, map, 0, 0))));
    }

    /** Returns its red, green and blue. */
    public Photograph picture() {
        return picture;
    }

    /** Writes or replaces a PNG file, and returns its path. */
    public Path write(Path file) throws IOException {
        try (OutputStream out = Files.newOutputStream(file)) {
            OctImages.writePng(picture, out);
        }
        return file;
    }

    /**
     * Opens it in a window, and returns at once.
     *
     * @throws java.awt.HeadlessException where there is no display; {@link #write} needs none
     */
    public void show() {
        JFrame window = new JFrame("Activation map: " + biomarker.description());
        SwingUtilities.invokeLater(() -> {
            window.add(new JLabel(new ImageIcon(ImageWriters.buffered(picture.channels()))));
            window.setDefaultCloseOperation(JFrame.DISPOSE_ON_CLOSE);
            window.pack();
            window.setVisible(true);
        });
    }

    @Override
    public String toString() {
        return "Overlay[" + biomarker + "]";
    }

    /** Returns one channel, given the tint's level in it where the map is faintest and strongest. */
    private static GreyImage tint(GreyImage grey, GreyImage map, int faintest, int strongest) {
        byte[] levels = grey.toArray();
        byte[] evidence = map.toArray();
        for (int i = 0; i < levels.length; i++) {
            double strength = Math.max(0, ((evidence[i] & 0xFF) / 255.0 - FAINTEST) / (1 - FAINTEST));
            double tint = faintest + strength * (strongest - faintest);
            int level = levels[i] & 0xFF;
            levels[i] = (byte) Math.round(level + OPACITY * Math.sqrt(strength) * (tint - level));
        }
        return GreyImage.adopt(grey.width(), grey.height(), levels);
    }
}
