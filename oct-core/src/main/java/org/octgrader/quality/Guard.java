package org.octgrader.quality;

import java.util.Optional;
import org.octgrader.scan.OctVolume;
import org.octgrader.scan.ScanPattern;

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

    private Guard() {}

    /**
     * Returns why one B-scan of a volume cannot be graded, or nothing where it can. A disc circle is known by the
     * volume's scan pattern, so one that was exported as a bare picture passes.
     */
    public static Optional<Ungradable> check(OctVolume volume, RetinaBand band) {
        if (volume.pattern().orElse(null) == ScanPattern.CIRCLE) {
            return Optional.of(Ungradable.DISC_CIRCLE);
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
        return shape.glowBelow() < 0 ? Optional.of(Ungradable.UPSIDE_DOWN) : Optional.empty();
    }
}
