package org.octgrader.io.testing;

import java.awt.image.BufferedImage;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.util.List;
import java.util.function.IntConsumer;
import javax.imageio.IIOImage;
import javax.imageio.ImageTypeSpecifier;
import javax.imageio.ImageWriteParam;
import javax.imageio.ImageWriter;
import javax.imageio.plugins.tiff.BaselineTIFFTagSet;
import javax.imageio.plugins.tiff.TIFFDirectory;
import javax.imageio.plugins.tiff.TIFFField;
import javax.imageio.stream.ImageOutputStream;
import javax.imageio.stream.MemoryCacheImageOutputStream;
import org.octgrader.io.codec.ImageWriters;
import org.octgrader.scan.GreyImage;

/** Writes TIFF and BigTIFF files. */
public final class TiffFiles {
    private TiffFiles() {}

    /** Has the JDK write an 8-bit picture in LZW strips, with or without horizontal differences. */
    public static byte[] lzw(BufferedImage image, boolean predictor) throws IOException {
        ByteArrayOutputStream bytes = new ByteArrayOutputStream();
        try (ImageOutputStream stream = new MemoryCacheImageOutputStream(bytes)) {
            ImageWriter writer = ImageWriters.jdk("tiff", stream);
            ImageWriteParam settings = writer.getDefaultWriteParam();
            settings.setCompressionMode(ImageWriteParam.MODE_EXPLICIT);
            settings.setCompressionType("LZW");
            TIFFDirectory tags = TIFFDirectory.createFromMetadata(
                    writer.getDefaultImageMetadata(new ImageTypeSpecifier(image), settings));
            tags.addTIFFField(new TIFFField(
                    BaselineTIFFTagSet.getInstance().getTag(BaselineTIFFTagSet.TAG_PREDICTOR), predictor ? 2 : 1));
            writer.write(null, new IIOImage(image, null, tags.getAsMetadata()), settings);
        }
        return bytes.toByteArray();
    }

    /** Writes an uncompressed grey page for each image; a factor above 1 gives 16-bit samples of that many times the grey level. */
    public static byte[] write(List<GreyImage> pages, boolean big, int factor, int orientation) {
        Packer file = big
                ? new Packer().text("II").u16(43, 8, 0).i64(16)
                : new Packer().text("II").u16(42).i32(8);
        for (int index = 0; index < pages.size(); index++) {
            GreyImage page = pages.get(index);
            byte[] pixels = factor == 1 ? page.toArray() : TestScans.words(page, 0, factor);
            int start = file.length() + (big ? 16 + 20 * 10 : 6 + 12 * 10);
            int[][] tags = {
                {256, page.width()}, {257, page.height()}, {258, factor == 1 ? 8 : 16}, {259, 1}, {262, 1},
                {273, start}, {274, orientation}, {277, 1}, {278, page.height()}, {279, pixels.length}
            };
            IntConsumer word = big ? file::i64 : file::i32;
            (big ? word : (IntConsumer) file::u16).accept(tags.length);
            for (int[] tag : tags) {
                file.u16(tag[0], tag[0] == 273 || tag[0] == 279 ? 4 : 3);
                word.accept(1);
                word.accept(tag[1]);
            }
            word.accept(index + 1 == pages.size() ? 0 : start + pixels.length);
            file.put(pixels);
        }
        return file.toArray();
    }
}
