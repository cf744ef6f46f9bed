package org.octgrader.benchmarks;

import java.util.List;
import java.util.Random;
import java.util.stream.IntStream;
import org.octgrader.measurement.Alignment;
import org.octgrader.measurement.Boundaries;
import org.octgrader.measurement.FundusPoint;
import org.octgrader.measurement.Layer;
import org.octgrader.measurement.Measurements;
import org.octgrader.measurement.RasterLayout;
import org.octgrader.scan.BScan;
import org.octgrader.scan.BScanOrder;
import org.octgrader.scan.Distance;
import org.octgrader.scan.GreyImage;
import org.octgrader.scan.Laterality;
import org.octgrader.scan.OctVolume;
import org.octgrader.scan.ScanDetails;
import org.octgrader.scan.ScanPattern;
import org.octgrader.scan.Spacing;

/** Makes other scans of the same retina out of a real raster. Each is laid out as a horizontal raster of a right eye. */
final class Copies {
    private static final double NOISE_GREY_LEVELS = 10;

    private Copies() {}

    static OctVolume bare(OctVolume volume) {
        return raster(volume.bScans().stream().map(BScan::image).toList(), volume.spacing());
    }

    static OctVolume everyOther(OctVolume volume, int first) {
        Spacing spacing = volume.spacing();
        return raster(
                IntStream.range(0, volume.bScans().size())
                        .filter(index -> index % 2 == first)
                        .mapToObj(index -> volume.bScans().get(index).image())
                        .toList(),
                new Spacing(
                        spacing.aScan(),
                        spacing.depth(),
                        Distance.ofMillimetres(2 * spacing.bScan().millimetres().orElseThrow())));
    }

    /**
     * Returns the raster as a shifted and turned scan would see it, with added noise. Each A-scan is the nearest real
     * one, and mirrored ones fill what lies outside. The eye moves between B-scans, so each A-scan is moved in depth
     * by as much as its B-scan is displaced and tilted against the middle one.
     */
    static OctVolume moved(OctVolume volume, Measurements measured, FundusPoint shift, double degrees) {
        RasterLayout layout = measured.maps().get(0).layout();
        Alignment alignment = new Alignment(shift, degrees, 1);
        List<double[]> chords = measured.bScans().stream().map(Copies::chord).toList();
        double[] middle = chords.get(chords.size() / 2);
        Random random = new Random(1);
        int width = volume.width();
        int height = volume.height();
        List<GreyImage> pictures = IntStream.range(0, layout.lines())
                .mapToObj(line -> {
                    byte[] pixels = new byte[width * height];
                    for (int x = 0; x < width; x++) {
                        FundusPoint place = alignment.toEarlier(layout.place(x, line));
                        int column = mirrored(layout.columnAt(place), width);
                        int source = mirrored(layout.lineAt(place), layout.lines());
                        GreyImage picture = volume.bScans().get(source).image();
                        double[] chord = chords.get(source);
                        int drop = (int) Math.round(chord[0] - middle[0] + (chord[1] - middle[1]) * column);
                        for (int y = 0; y < height; y++) {
                            int grey = picture.get(column, mirrored(y + drop, height));
                            pixels[y * width + x] = (byte) Math.max(
                                    0, Math.min(255, Math.round(grey + NOISE_GREY_LEVELS * random.nextGaussian())));
                        }
                    }
                    return GreyImage.adopt(width, height, pixels);
                })
                .toList();
        return raster(pictures, volume.spacing());
    }

    /** Returns the row at column 0 and the slope of the line through Bruch's membrane near both ends. */
    private static double[] chord(Boundaries boundaries) {
        int left = boundaries.width() / 8;
        int right = boundaries.width() - left;
        double start = boundaries.rowAt(Layer.BM, left).orElseThrow();
        double slope = (boundaries.rowAt(Layer.BM, right).orElseThrow() - start) / (right - left);
        return new double[] {start - slope * left, slope};
    }

    private static int mirrored(double position, int count) {
        int index = (int) Math.abs(Math.round(position));
        return index < count ? index : 2 * (count - 1) - index;
    }

    private static OctVolume raster(List<GreyImage> pictures, Spacing spacing) {
        return OctVolume.builder(pictures.stream()
                        .map(picture -> BScan.of(picture, spacing))
                        .toList())
                .details(ScanDetails.builder()
                        .pattern(ScanPattern.RASTER)
                        .order(BScanOrder.INFERIOR_TO_SUPERIOR)
                        .laterality(Laterality.OD)
                        .build())
                .build();
    }
}
