package org.octgrader.io;

import java.awt.image.BufferedImage;
import java.awt.image.ColorModel;
import java.awt.image.IndexColorModel;
import java.awt.image.Raster;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import javax.imageio.ImageIO;
import javax.imageio.stream.MemoryCacheImageInputStream;
import org.octgrader.errors.MalformedInputException;
import org.octgrader.errors.MissingInputException;
import org.octgrader.errors.UnsupportedInputException;
import org.octgrader.scan.BScan;
import org.octgrader.scan.GreyImage;
import org.octgrader.scan.OctVolume;

/** Reads scans from files. Thread-safe. */
public final class OctFiles {
    private OctFiles() {}

    /** Reads a PNG or JPEG picture as a volume of one B-scan. */
    public static OctVolume read(Path path) {
        if (!Files.isRegularFile(path)) {
            throw new MissingInputException(path.toString(), "is not a file", "Check the path");
        }
        BufferedImage image;
        try {
            image = ImageIO.read(new MemoryCacheImageInputStream(new ByteArrayInputStream(Files.readAllBytes(path))));
        } catch (IOException e) {
            throw new MalformedInputException(path.toString(), "cannot be decoded", "Export it again", e);
        }
        if (image == null) {
            throw new UnsupportedInputException(path.toString(), "is not a picture", "Give a PNG or JPEG file");
        }
        return OctVolume.of(List.of(BScan.of(grey(image))));
    }

    /** Reads every series of a file. */
    public static List<OctVolume> readAll(Path path) {
        return List.of(read(path));
    }

    // Reads the raster, because getRGB applies a gamma curve to grey pictures.
    private static GreyImage grey(BufferedImage image) {
        Raster raster = image.getRaster();
        ColorModel model = image.getColorModel();
        int bands = raster.getNumBands();
        int[] samples = raster.getPixels(0, 0, image.getWidth(), image.getHeight(), (int[]) null);
        int shift = Math.max(0, model.getComponentSize(0) - 8);
        byte[] grey = new byte[samples.length / bands];
        for (int i = 0; i < grey.length; i++) {
            int first = samples[i * bands];
            int level = first;
            if (model instanceof IndexColorModel) {
                level = luma(model.getRed(first), model.getGreen(first), model.getBlue(first));
            } else if (bands >= 3) {
                level = luma(first, samples[i * bands + 1], samples[i * bands + 2]);
            }
            grey[i] = (byte) (level >>> shift);
        }
        return GreyImage.adopt(image.getWidth(), image.getHeight(), grey);
    }

    private static int luma(int red, int green, int blue) {
        return (red * 19595 + green * 38470 + blue * 7471 + 0x8000) >>> 16;
    }
}
