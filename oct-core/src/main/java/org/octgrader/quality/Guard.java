package org.octgrader.quality;

import java.util.Optional;
import org.octgrader.scan.OctVolume;
import org.octgrader.scan.ScanPattern;
import org.octgrader.scan.ScanRegion;

/**
 * Keeps pictures that are no gradable macular B-scan away from a model, which would give findings for anything. The
 * limits lie just outside what real scans show. It needs no model, so it serves every bundle.
 */
public final class Guard {
    private static final int SHORTEST_SIDE = 96;

    /** Grey levels. */
    private static final int LEAST_CONTRAST = 35;

    private static final int BRIGHTEST_BACKGROUND = 130;
    private static final double WIDEST_SPREAD = 0.2;
    private static final double LEAST_LIKENESS = 0.45;
    private static final double BRIGHTEST_VITREOUS = 0.25;
    private static final double LEAST_LAYERING = 0.05;
    private static final double LEAST_COVERAGE = 0.8;
    private static final double LEAST_GLOW = 0.01;
    private static final double MOST_CLIPPED = 0.25;
    private static final int MOST_CIRCLES = 3;
    private static final double THICK_NERVE_FIBRES = 0.65;
    private static final double CLOSED_SEAM = 0.45;

    private Guard() {}

    /** Returns why one B-scan of a volume cannot be graded, or nothing where it can. */
    public static Optional<Ungradable> check(OctVolume volume, RetinaBand band) {
        if (volume.pattern().orElse(null) == ScanPattern.CIRCLE) {
            return Optional.of(Ungradable.DISC_CIRCLE);
        }
        if (volume.details().region().orElse(ScanRegion.MACULA) != ScanRegion.MACULA) {
            return Optional.of(Ungradable.NOT_MACULAR);
        }
        if (Math.min(volume.width(), volume.height()) < SHORTEST_SIDE) {
            return Optional.of(Ungradable.TOO_SMALL);
        }
        if (band.peak() - band.background() < LEAST_CONTRAST) {
            return Optional.of(Ungradable.LOW_SIGNAL);
        }
        BandShape shape = BandShape.of(band);
        if (band.background() > BRIGHTEST_BACKGROUND
                || shape.spread() > WIDEST_SPREAD
                || shape.likeness() < LEAST_LIKENESS
                || shape.darkSide() > BRIGHTEST_VITREOUS) {
            return Optional.of(Ungradable.NO_RETINA);
        }
        if (shape.clipped() > MOST_CLIPPED) {
            return Optional.of(Ungradable.CLIPPED);
        }
        if (shape.layering() < LEAST_LAYERING || Math.abs(shape.glowBelow()) < LEAST_GLOW) {
            return Optional.of(Ungradable.NO_RETINA);
        }
        if (shape.coverage() < LEAST_COVERAGE) {
            return Optional.of(Ungradable.OBSCURED);
        }
        if (shape.glowBelow() < 0) {
            return Optional.of(Ungradable.UPSIDE_DOWN);
        }
        return isBareCircle(volume, band, shape) ? Optional.of(Ungradable.DISC_CIRCLE) : Optional.empty();
    }

    /** An exported picture states no pattern, but a disc circle has thick nerve fibres all round, and edges that meet. */
    private static boolean isBareCircle(OctVolume volume, RetinaBand band, BandShape shape) {
        return volume.pattern().isEmpty()
                && volume.bScans().size() <= MOST_CIRCLES
                && shape.surface() > THICK_NERVE_FIBRES
                && Seam.likeness(band.image()) > CLOSED_SEAM;
    }
}
