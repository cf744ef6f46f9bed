package org.octgrader.io.testing;

import java.awt.image.BufferedImage;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.Random;
import java.util.stream.IntStream;
import javax.imageio.stream.ImageOutputStream;
import javax.imageio.stream.MemoryCacheImageOutputStream;
import org.octgrader.io.codec.ImageWriters;
import org.octgrader.scan.AcquisitionTime;
import org.octgrader.scan.BScan;
import org.octgrader.scan.Boundary;
import org.octgrader.scan.GreyImage;
import org.octgrader.scan.Laterality;
import org.octgrader.scan.OctVolume;
import org.octgrader.scan.Patient;
import org.octgrader.scan.ScanDetails;
import org.octgrader.scan.ScanPattern;
import org.octgrader.scan.Spacing;

/** Makes volumes for the writers, and holds what the writers share. */
public final class TestScans {
    private TestScans() {}

    /** Returns a speckled raster of a left eye, with a bright band that lies lower in each B-scan, and full details. */
    public static OctVolume volume(int bScans, int width, int height) {
        Random random = new Random(bScans);
        Spacing spacing = Spacing.ofMillimetres(6.0 / width, 0.0039, 0.12);
        List<BScan> all = new ArrayList<>();
        for (int index = 0; index < bScans; index++) {
            byte[] pixels = new byte[width * height];
            float[] surface = new float[width];
            for (int x = 0; x < width; x++) {
                surface[x] = (int) (height * (0.2 + 0.3 * index / bScans + 0.1 * x / width));
                for (int y = 0; y < height; y++) {
                    boolean tissue = y >= surface[x] && y < surface[x] + height / 4f;
                    pixels[y * width + x] = (byte) (tissue ? 90 + random.nextInt(150) : random.nextInt(24));
                }
            }
            all.add(BScan.builder(GreyImage.adopt(width, height, pixels))
                    .spacing(spacing)
                    .vendorQuality(20 + index % 10)
                    .boundary(Boundary.copyOf("ILM", "ILM", surface))
                    .build());
        }
        byte[] fundus = new byte[48 * 48];
        random.nextBytes(fundus);
        return OctVolume.builder(all)
                .localizer(GreyImage.adopt(48, 48, fundus))
                .details(ScanDetails.builder()
                        .laterality(Laterality.OS)
                        .pattern(bScans == 1 ? ScanPattern.LINE : ScanPattern.RASTER)
                        .acquisitionTime(AcquisitionTime.of(LocalDateTime.of(2021, 3, 14, 9, 26, 53)))
                        .patient(Patient.of(
                                "id-4711", "Prénom", "Surname", LocalDate.of(1938, 5, 6), Patient.Sex.FEMALE))
                        .build())
                .build();
    }

    public static List<GreyImage> images(OctVolume volume) {
        return volume.bScans().stream().map(BScan::image).toList();
    }

    public static BufferedImage buffered(GreyImage grey) {
        return ImageWriters.buffered(List.of(grey));
    }

    /** Encodes a picture with the writer that the JDK has for a format. */
    public static byte[] encode(BufferedImage image, String format) {

        ByteArrayOutputStream bytes = new ByteArrayOutputStream();
        try (ImageOutputStream stream = new MemoryCacheImageOutputStream(bytes)) {
            ImageWriters.jdk(format, stream).write(image);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
        return bytes.toByteArray();
    }

    /** Returns the mean absolute difference in grey levels. */
    public static double difference(GreyImage one, GreyImage other) {
        return IntStream.range(0, one.width() * one.height())
                .map(i -> Math.abs(
                        one.get(i % one.width(), i / one.width()) - other.get(i % one.width(), i / one.width())))
                .average()
                .orElseThrow();
    }

    /** Returns 16-bit samples, row by row: {@code offset + factor * grey}. */
    public static byte[] words(GreyImage image, int offset, int factor) {
        Packer words = new Packer(2 * image.width() * image.height());
        for (byte grey : image.toArray()) {
            words.u16(offset + factor * (grey & 0xFF));
        }
        return words.toArray();
    }

    /** Returns the image with a row for each A-scan. */
    static GreyImage transposed(GreyImage image) {
        byte[] pixels = new byte[image.width() * image.height()];
        for (int i = 0; i < pixels.length; i++) {
            pixels[i] = (byte) image.get(i / image.height(), i % image.height());
        }
        return GreyImage.adopt(image.height(), image.width(), pixels);
    }

    /** Returns a spacing of the volume in mm along the A-scans, in depth and across, or else that of a 6 mm scan. */
    static double[] millimetres(OctVolume volume) {
        Spacing spacing = volume.spacing();
        return new double[] {
            spacing.aScan().millimetres().orElse(6.0 / volume.width()),
            spacing.depth().millimetres().orElse(0.00387167),
            spacing.bScan().millimetres().orElse(6.0 / volume.bScans().size())
        };
    }

    static GreyImage localizer(OctVolume volume) {
        return volume.localizer().orElse(GreyImage.adopt(32, 32, new byte[32 * 32]));
    }

    static Patient patient(OctVolume volume) {
        return volume.details().patient().orElse(Patient.withId(""));
    }

    /** Returns the initial of the sex, or nothing. */
    static String sex(OctVolume volume) {
        return patient(volume).sex().map(sex -> sex.name().substring(0, 1)).orElse("");
    }

    /** Returns R, L or nothing. */
    static String side(OctVolume volume) {
        return volume.laterality().map(eye -> eye == Laterality.OD ? "R" : "L").orElse("");
    }

    static Optional<LocalDateTime> time(OctVolume volume) {
        return volume.acquisitionTime().map(AcquisitionTime::dateTime);
    }
}
