package org.octgrader.io.codec;

import java.awt.Transparency;
import java.awt.color.ColorSpace;
import java.awt.image.BufferedImage;
import java.awt.image.ColorModel;
import java.awt.image.ComponentColorModel;
import java.awt.image.DataBuffer;
import java.awt.image.WritableRaster;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.RandomAccessFile;
import java.io.UncheckedIOException;
import java.nio.ByteBuffer;
import java.nio.file.Path;
import java.util.Iterator;
import java.util.List;
import java.util.function.Function;
import javax.imageio.IIOImage;
import javax.imageio.ImageIO;
import javax.imageio.ImageWriter;
import javax.imageio.stream.FileImageOutputStream;
import javax.imageio.stream.ImageOutputStream;
import javax.imageio.stream.MemoryCacheImageOutputStream;
import org.octgrader.scan.GreyImage;
import org.octgrader.scan.RawImage;

/** Encodes pictures with the writers of the JDK. */
public final class ImageWriters {
    private ImageWriters() {}

    public static void writePng(List<GreyImage> channels, ImageOutputStream stream) throws IOException {
        ImageWriter writer = jdk("png", stream);
        writer.write(buffered(channels));
        writer.dispose();
    }

    /** Encodes in memory, because ImageIO's default stream would pass the pixels through a temporary file. */
    public static byte[] jpeg(GreyImage image) {
        ByteArrayOutputStream bytes = new ByteArrayOutputStream();
        try (ImageOutputStream stream = new MemoryCacheImageOutputStream(bytes)) {
            ImageWriter writer = jdk("jpeg", stream);
            writer.write(buffered(List.of(image)));
            writer.dispose();
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
        return bytes.toByteArray();
    }

    /** Writes uncompressed pages, as speckle hardly compresses. The writer seeks, so it needs a file to stay small. */
    public static <T> void writeTiff(List<T> pages, Function<T, BufferedImage> picture, Path file) throws IOException {
        try (RandomAccessFile open = new RandomAccessFile(file.toFile(), "rw");
                ImageOutputStream stream = new FileImageOutputStream(open)) {
            open.setLength(0);
            ImageWriter writer = jdk("tiff", stream);
            writer.prepareWriteSequence(null);
            for (T page : pages) {
                writer.writeToSequence(new IIOImage(picture.apply(page), null, null), null);
            }
            writer.endWriteSequence();
            writer.dispose();
        }
    }

    public static BufferedImage buffered(RawImage values) {
        ColorModel model = new ComponentColorModel(
                ColorSpace.getInstance(ColorSpace.CS_GRAY), false, false, Transparency.OPAQUE, DataBuffer.TYPE_FLOAT);
        WritableRaster raster = model.createCompatibleWritableRaster(values.width(), values.height());
        raster.setDataElements(0, 0, values.width(), values.height(), values.toArray());
        return new BufferedImage(model, raster, false, null);
    }

    public static BufferedImage buffered(List<GreyImage> channels) {
        GreyImage first = channels.get(0);
        int bands = channels.size();
        byte[] samples = bands == 1 ? first.toArray() : interleaved(channels);
        BufferedImage image = new BufferedImage(
                first.width(),
                first.height(),
                bands == 1 ? BufferedImage.TYPE_BYTE_GRAY : BufferedImage.TYPE_3BYTE_BGR);
        image.getRaster().setDataElements(0, 0, first.width(), first.height(), samples);
        return image;
    }

    private static byte[] interleaved(List<GreyImage> channels) {
        int bands = channels.size();
        byte[] samples =
                new byte[bands * channels.get(0).width() * channels.get(0).height()];
        for (int band = 0; band < bands; band++) {
            ByteBuffer pixels = channels.get(band).pixels();
            for (int at = band; at < samples.length; at += bands) {
                samples[at] = pixels.get();
            }
        }
        return samples;
    }

    /** Returns the writer of the JDK for a format, whatever plug-ins the host has. */
    public static ImageWriter jdk(String format, ImageOutputStream stream) {
        Iterator<ImageWriter> writers = ImageIO.getImageWritersByFormatName(format);
        ImageWriter writer = writers.next();
        while (!writer.getClass().getName().startsWith("com.sun.imageio.")) {
            writer = writers.next();
        }
        writer.setOutput(stream);
        return writer;
    }
}
