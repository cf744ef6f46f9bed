package org.octgrader.quality;

import java.util.Optional;
import org.octgrader.scan.GreyImage;
import org.octgrader.scan.OctVolume;
import org.octgrader.scan.ScanPattern;
import org.octgrader.scan.ScanRegion;

/**
 * Keeps pictures that are no gradable macular B-scan away from a model, which would give findings for anything. The
 * limits lie just outside what real scans show. It needs no model, so it serves every bundle.
 */
public final class Guard {
    static final int SHORTEST_SIDE = 96;

    /** Grey levels. */
    private static final int LEAST_CONTRAST = 35;

    private static final int BRIGHTEST_BACKGROUND = 130;
    private static final double WIDEST_SPREAD = 0.2;
    private static final double LEAST_LIKENESS = 0.45;
    private static final double LEAST_LIKENESS_ON_GREY = 0.7;
    private static final double LEAST_LIKENESS_OF_A_LESION = 0.3;
    private static final double LEAST_CONTINUITY_OF_A_LESION = 0.7;

    /** The background as a share of the peak. A fundus picture is grey all over. */
    private static final double DARK_GROUND = 0.25;

    private static final double GREY_GROUND = 0.45;

    private static final double BRIGHTEST_VITREOUS = 0.25;
    private static final double LEAST_LAYERING = 0.05;
    private static final double LEAST_COVERAGE = 0.8;
    private static final double LEAST_GLOW = 0.01;
    private static final double MOST_CLIPPED = 0.25;
    private static final int MOST_CIRCLES = 3;
    private static final double THICK_NERVE_FIBRES = 0.65;
    private static final double CLOSED_SEAM = 0.45;

    /** A macular line can just reach both of those limits, and a circle clears at least one by far. */
    private static final double FIBRES_AND_SEAM = 1.35;

    private Guard() {}

    /** Returns why one B-scan of a volume cannot be graded, or nothing where it can. */
    public static Optional<Ungradable> check(OctVolume volume, RetinaBand band) {
        if (volume.pattern().orElse(null) == ScanPattern.CIRCLE) {
            return Optional.of(Ungradable.DISC_CIRCLE);
        }
        if (volume.details().region().orElse(ScanRegion.MACULA) != ScanRegion.MACULA) {
            return Optional.of(Ungradable.NOT_MACULAR);
        }
        Optional<Ungradable> fault = signalFault(band);
        if (fault.isPresent()) {
            return fault;
        }
        if (volume.pattern().isEmpty() && (Stacking.isStacked(band) || BScanFinder.holdsSeveral(band.image()))) {
            return Optional.of(Ungradable.SEVERAL_BSCANS);
        }
        BandShape shape = BandShape.of(band);
        return shapeFault(band, shape)
                .or(() -> isBareCircle(volume, band, shape) ? Optional.of(Ungradable.DISC_CIRCLE) : Optional.empty());
    }

    /** Returns whether a picture clearly shows a retina, gradable or not. */
    static boolean showsRetina(GreyImage picture) {
        RetinaBand band = RetinaBand.locate(picture);
        if (signalFault(band).isPresent() || hasGreyGround(band)) {
            return false;
        }
        return shapeFault(band, BandShape.of(band))
                .map(fault -> fault != Ungradable.NO_RETINA && hasDarkGround(band))
                .orElse(true);
    }

    /** Returns whether a band is a retina with its own choroid beneath, as the inner layers alone are not. */
    static boolean isUprightRetina(RetinaBand band) {
        if (signalFault(band).isPresent()) {
            return false;
        }
        BandShape shape = BandShape.of(band);
        return shape.layering() >= 2 * LEAST_LAYERING
                && shape.glowBelow() >= LEAST_GLOW
                && shape.darkSide() <= BRIGHTEST_VITREOUS
                && runsAcross(band, shape);
    }

    private static Optional<Ungradable> signalFault(RetinaBand band) {
        if (Math.min(band.image().width(), band.image().height()) < SHORTEST_SIDE) {
            return Optional.of(Ungradable.TOO_SMALL);
        }
        return band.peak() - band.background() < LEAST_CONTRAST ? Optional.of(Ungradable.LOW_SIGNAL) : Optional.empty();
    }

    private static Optional<Ungradable> shapeFault(RetinaBand band, BandShape shape) {
        if (band.background() > BRIGHTEST_BACKGROUND
                || shape.spread() > WIDEST_SPREAD
                || !runsAcross(band, shape)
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

    /** Layers run across a retina. Over a huge cyst or detachment they bend so fast that only neighbours are alike. */
    private static boolean runsAcross(RetinaBand band, BandShape shape) {
        // A fundus picture can pass for a band, but then for a dim one on a grey ground.
        if (hasGreyGround(band)) {
            return shape.likeness() >= LEAST_LIKENESS_ON_GREY && shape.surface() >= RetinaBand.TISSUE;
        }
        return shape.likeness() >= LEAST_LIKENESS
                || (shape.likeness() >= LEAST_LIKENESS_OF_A_LESION
                        && shape.continuity() >= LEAST_CONTINUITY_OF_A_LESION
                        && hasDarkGround(band));
    }

    private static boolean hasGreyGround(RetinaBand band) {
        return band.background() > GREY_GROUND * band.peak();
    }

    private static boolean hasDarkGround(RetinaBand band) {
        return band.background() < DARK_GROUND * band.peak();
    }

    /** An exported picture states no pattern, but a disc circle has thick nerve fibres all round, and edges that meet. */
    private static boolean isBareCircle(OctVolume volume, RetinaBand band, BandShape shape) {
        return volume.pattern().isEmpty()
                && volume.bScans().size() <= MOST_CIRCLES
                && shape.surface() > THICK_NERVE_FIBRES
                && Seam.likeness(band.image()) > Math.max(CLOSED_SEAM, FIBRES_AND_SEAM - shape.surface());
    }
}
