package org.octgrader.io.codec;

import java.awt.image.BufferedImage;
import java.awt.image.ColorModel;
import java.awt.image.DataBuffer;
import java.awt.image.DataBufferByte;
import java.awt.image.IndexColorModel;
import java.awt.image.PixelInterleavedSampleModel;
import java.awt.image.Raster;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.function.IntUnaryOperator;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;
import org.octgrader.io.decode.Plane;
import org.octgrader.io.decode.Reading;
import org.octgrader.io.spi.ScanSource;
import org.octgrader.notice.NoticeCode;
import org.octgrader.quality.BScanFinder;
import org.octgrader.scan.BScan;
import org.octgrader.scan.GreyImage;
import org.octgrader.scan.OctVolume;
import org.octgrader.scan.Photograph;
import org.octgrader.scan.Region;

/** A decoded picture: one grey plane, or red, green and blue. */
public record Channels(List<Plane> planes) {
    // Above what JPEG leaves in a grey picture.
    private static final int COLOURED_SPREAD = 24;
    // Eleven boundary lines, smeared by JPEG, colour about a tenth of a B-scan.
    private static final double MOST_OVERLAY = 0.15;
    private static final double NOTABLE_OVERLAY = 0.001;

    /** Takes the samples as stored, because {@link BufferedImage#getRGB} applies a gamma curve to grey pictures. */
    static Channels of(ScanSource source, BufferedImage image) {
        Raster raster = image.getRaster();
        ColorModel model = image.getColorModel();
        int bits = raster.getSampleModel().getSampleSize(0);
        if (bits > 16 || raster.getTransferType() == DataBuffer.TYPE_SHORT || model.getNumColorComponents() > 3) {
            throw source.unsupported(
                    "has floating-point, signed, 32-bit or CMYK pixels", "Save it as unsigned 8-bit or 16-bit grey");
        }
        List<Plane> planes = new ArrayList<>();
        if (model instanceof IndexColorModel palette) {
            for (IntUnaryOperator channel :
                    List.<IntUnaryOperator>of(palette::getRed, palette::getGreen, palette::getBlue)) {
                planes.add(band(raster, 0, false, channel));
            }
        } else {
            for (int band = 0; band < (raster.getNumBands() < 3 ? 1 : 3); band++) {
                int largest = (1 << raster.getSampleModel().getSampleSize(band)) - 1;
                planes.add(band(raster, band, bits > 8, largest < 255 ? value -> value * 255 / largest : null));
            }
        }
        return new Channels(planes);
    }

    private static Plane band(Raster raster, int band, boolean wide, @Nullable IntUnaryOperator level) {
        int width = raster.getWidth();
        int height = raster.getHeight();
        if (raster.getNumBands() == 1 && level == null) {
            Object samples = raster.getDataElements(0, 0, width, height, null);
            if (samples instanceof byte[] bytes) {
                return Plane.of(width, height, bytes);
            } else if (wide && samples instanceof short[] words) {
                return Plane.of(width, height, words);
            }
        }
        if (level == null
                && raster.getSampleModel() instanceof PixelInterleavedSampleModel layout
                && raster.getDataBuffer() instanceof DataBufferByte buffer
                && raster.getParent() == null) {
            byte[] samples = new byte[width * height];
            for (int y = 0; y < height; y++) {
                int first = buffer.getOffset() + layout.getOffset(0, y, band);
                pick(buffer.getData(), first, layout.getPixelStride(), samples, y * width, width);
            }
            return Plane.of(width, height, samples);
        }
        byte[] bytes = new byte[wide ? 0 : width * height];
        short[] words = new short[wide ? width * height : 0];
        int[] row = new int[width];
        for (int y = 0; y < height; y++) {
            raster.getSamples(0, y, width, 1, band, row);
            for (int x = 0; x < width; x++) {
                if (wide) {
                    words[y * width + x] = (short) row[x];
                } else {
                    bytes[y * width + x] = (byte) (level == null ? row[x] : level.applyAsInt(row[x]));
                }
            }
        }
        return wide ? Plane.of(width, height, words) : Plane.of(width, height, bytes);
    }

    private static void pick(byte[] from, int first, int step, byte[] to, int start, int count) {
        for (int i = 0; i < count; i++) {
            to[start + i] = from[first + i * step];
        }
    }

    /** Splits a plane whose rows hold three interleaved samples for each pixel. */
    public static Channels deinterleave(Plane interleaved) {
        return new Channels(IntStream.range(0, 3)
                .mapToObj(channel ->
                        interleaved.rearranged(interleaved.width() / 3, interleaved.height(), i -> 3 * i + channel))
                .toList());
    }

    /** Turns the picture as a TIFF or Exif orientation from 1 to 8 says. */
    Channels upright(int orientation) {
        if (orientation < 2 || orientation > 8) {
            return this;
        }
        int storedWidth = planes.get(0).width();
        int storedHeight = planes.get(0).height();
        boolean swapped = orientation > 4;
        boolean fromRight = orientation == 2 || orientation == 3 || orientation >= 7;
        boolean fromBottom = orientation == 3 || orientation == 4 || orientation == 6 || orientation == 7;
        int width = swapped ? storedHeight : storedWidth;
        IntUnaryOperator origin = i -> {
            int x = swapped ? i / width : i % width;
            int y = swapped ? i % width : i / width;
            return (fromBottom ? storedHeight - 1 - y : y) * storedWidth + (fromRight ? storedWidth - 1 - x : x);
        };
        return new Channels(planes.stream()
                .map(plane -> plane.rearranged(width, swapped ? storedWidth : storedHeight, origin))
                .toList());
    }

    /** Returns the picture as a photograph, with one channel where the three are equal. */
    public Photograph toPhotograph() {
        List<GreyImage> channels =
                planes.stream().map(plane -> plane.toGrey(null)).toList();
        return new Photograph(channels.stream().allMatch(channels.get(0)::equals) ? channels.subList(0, 1) : channels);
    }

    /** Returns the brightness of a B-scan that may carry coloured lines or text, and refuses a colour picture. */
    public Plane toBScan(ScanSource source, Reading reading) {
        Plane red = planes.get(0);
        if (planes.size() == 1) {
            return red;
        }
        Plane green = planes.get(1);
        Plane blue = planes.get(2);
        if (!red.isWide()
                && Arrays.equals(red.levels(null), green.levels(null))
                && Arrays.equals(blue.levels(null), green.levels(null))) {
            return green;
        }
        GreyImage grey = toPhotograph().grey();
        double coloured = colouredShare(Region.of(grey));
        if (coloured > NOTABLE_OVERLAY) {
            // A viewer's logo and fundus picture may be of any colour.
            coloured = colouredShare(BScanFinder.find(OctVolume.of(List.of(BScan.of(grey)))));
        }
        if (coloured > MOST_OVERLAY) {
            throw source.unsupported(
                    "is a colour photograph or a false-colour picture, not a grey B-scan",
                    "Give B-scans exported in grey");
        }
        if (coloured > NOTABLE_OVERLAY) {
            reading.warn(NoticeCode.DRAWN_OVER, "coloured lines or text are drawn over the B-scan");
        }
        return red.isWide() ? green : Plane.of(red.width(), red.height(), grey.toArray());
    }

    private double colouredShare(Region region) {
        Plane red = planes.get(0);
        Plane green = planes.get(1);
        Plane blue = planes.get(2);
        int spread = COLOURED_SPREAD << (red.isWide() ? 8 : 0);
        int coloured = 0;
        for (int y = region.top(); y < region.bottom(); y++) {
            for (int i = y * red.width() + region.left(); i < y * red.width() + region.right(); i++) {
                int middle = green.get(i);
                coloured += Math.abs(red.get(i) - middle) + Math.abs(blue.get(i) - middle) > spread ? 1 : 0;
            }
        }
        return (double) coloured / region.width() / region.height();
    }
}
