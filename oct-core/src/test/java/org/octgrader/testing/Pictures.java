package org.octgrader.testing;

import java.awt.image.BufferedImage;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.function.IntBinaryOperator;
import javax.imageio.ImageIO;
import org.octgrader.scan.GreyImage;

/** Draws and saves pictures for tests. */
public final class Pictures {
    private Pictures() {}

    /** Returns a picture whose grey level is a function of the column and the row. */
    public static GreyImage draw(int width, int height, IntBinaryOperator level) {
        byte[] pixels = new byte[width * height];
        for (int i = 0; i < pixels.length; i++) {
            pixels[i] = (byte) level.applyAsInt(i % width, i / width);
        }
        return GreyImage.adopt(width, height, pixels);
    }

    /** Saves a picture as a PNG, making its folder. */
    public static Path save(GreyImage image, Path file) {
        BufferedImage picture = new BufferedImage(image.width(), image.height(), BufferedImage.TYPE_BYTE_GRAY);
        picture.getRaster().setDataElements(0, 0, image.width(), image.height(), image.toArray());
        try {
            Files.createDirectories(file.getParent());
            ImageIO.write(picture, "png", file.toFile());
            return file;
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }
}
