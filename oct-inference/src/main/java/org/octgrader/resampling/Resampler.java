package org.octgrader.resampling;

import java.util.OptionalDouble;
import java.util.function.ToIntFunction;
import org.octgrader.errors.UnsupportedInputException;
import org.octgrader.host.NativeFolder;
import org.octgrader.scan.BScan;
import org.octgrader.scan.Distance;
import org.octgrader.scan.GreyImage;
import org.octgrader.scan.OctVolume;
import org.octgrader.scan.Spacing;

/**
 * Resamples B-scans to a size in pixels or to a physical resolution. The result has display intensities and its new
 * spacing; raw values and layer boundaries are not carried over. Immutable and safe to share between threads.
 */
public final class Resampler {
    /** The most pixels along either side of a result. */
    public static final int LONGEST_SIDE = 16_384;

    private final ToIntFunction<BScan> width;
    private final ToIntFunction<BScan> height;
    private final Filter filter;

    private Resampler(ToIntFunction<BScan> width, ToIntFunction<BScan> height, Filter filter) {
        this.width = width;
        this.height = height;
        this.filter = filter;
    }

    /** Returns a resampler to a size in pixels, whatever the aspect ratio. */
    public static Resampler toSize(int width, int height, Filter filter) {
        checkSize(width, height);
        return new Resampler(scan -> width, scan -> height, filter);
    }

    /** Returns a resampler to the nearest whole size at which pixels are this many millimetres apart. */
    public static Resampler toResolution(double aScanMillimetres, double depthMillimetres, Filter filter) {
        if (!(aScanMillimetres > 0 && depthMillimetres > 0)) {
            throw new IllegalArgumentException(
                    "A resolution must be positive, not " + aScanMillimetres + " x " + depthMillimetres + " mm");
        }
        return new Resampler(
                scan -> pixels(scan, scan.width(), scan.spacing().aScan(), aScanMillimetres),
                scan -> pixels(scan, scan.height(), scan.spacing().depth(), depthMillimetres),
                filter);
    }

    /** Resizes a picture. */
    public static GreyImage resize(GreyImage image, int width, int height, Filter filter) {
        checkSize(width, height);
        if (width == image.width() && height == image.height()) {
            return image;
        }
        if (filter == Filter.ANTIALIASED_BILINEAR) {
            return TriangleFilter.resize(image, width, height);
        }
        try {
            return OpenCvResize.resize(image, width, height, filter);
        } catch (LinkageError e) {
            throw NativeFolder.JAVACPP.explain(
                    "OpenCV, which the filter " + filter + " needs,", "org.octgrader:oct-opencv (of type pom)", e);
        }
    }

    /**
     * Resamples one B-scan.
     *
     * @throws UnsupportedInputException if a physical resolution is asked of a B-scan whose spacing is unknown
     */
    public BScan resample(BScan scan) {
        GreyImage image = resize(scan.image(), width.applyAsInt(scan), height.applyAsInt(scan), filter);
        Spacing spacing = scan.spacing();
        return BScan.of(
                image,
                new Spacing(
                        scaled(spacing.aScan(), (double) scan.width() / image.width()),
                        scaled(spacing.depth(), (double) scan.height() / image.height()),
                        spacing.bScan()));
    }

    /** Resamples every B-scan, keeping what is known of the volume. */
    public OctVolume resample(OctVolume volume) {
        return volume.toBuilder(volume.bScans().stream().map(this::resample).toList())
                .build();
    }

    static void checkSize(int width, int height) {
        if (Math.min(width, height) < 1 || Math.max(width, height) > LONGEST_SIDE) {
            throw new IllegalArgumentException(
                    "Each side must have 1 to " + LONGEST_SIDE + " pixels, not " + width + " x " + height);
        }
    }

    private static int pixels(BScan scan, int count, Distance from, double to) {
        double millimetres = from.millimetres()
                .orElseThrow(() -> new UnsupportedInputException(
                        scan.toString(),
                        "its spacing is unknown, so it cannot be brought to a physical resolution",
                        "State the spacing, or resample to a size in pixels"));
        return (int) Math.max(1, Math.rint(count * millimetres / to));
    }

    private static Distance scaled(Distance distance, double factor) {
        OptionalDouble millimetres = distance.millimetres();
        if (millimetres.isEmpty() || factor == 1) {
            return distance;
        }
        boolean assumed = distance.origin() == Distance.Origin.ASSUMED;
        return Distance.ofMillimetres(
                millimetres.getAsDouble() * factor, assumed ? Distance.Origin.ASSUMED : Distance.Origin.DERIVED);
    }
}
