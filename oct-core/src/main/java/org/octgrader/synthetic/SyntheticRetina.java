package org.octgrader.synthetic;

import java.util.EnumSet;
import java.util.List;
import java.util.Set;
import java.util.stream.IntStream;
import org.octgrader.grading.Biomarker;
import org.octgrader.measurement.Boundaries;
import org.octgrader.measurement.FundusPoint;
import org.octgrader.scan.BScan;
import org.octgrader.scan.BScanOrder;
import org.octgrader.scan.OctVolume;
import org.octgrader.scan.ScanDetails;
import org.octgrader.scan.ScanPattern;
import org.octgrader.scan.Spacing;

/**
 * A drawn macula, 6 mm square and 1.92 mm deep, for demonstrations, tests and benchmarks. It is no real eye, and how a
 * model does on it says nothing of its accuracy. One seed always gives the same pixels. Immutable.
 */
public final class SyntheticRetina {
    /** The lesions that can be drawn. Cysts are also intraretinal fluid. */
    public static final Set<Biomarker> DRAWABLE = Set.copyOf(Biomarker.LESIONS);

    private static final int WIDTH = 512;
    private static final int HEIGHT = 496;

    private final Anatomy anatomy;
    private final long seed;
    private final Set<Biomarker> lesions;
    private final double growth;
    private final View view;

    private SyntheticRetina(long seed, Set<Biomarker> lesions, double growth, View view) {
        this.seed = seed;
        this.lesions = lesions;
        this.growth = growth;
        this.view = view;
        anatomy = new Anatomy(seed, lesions, growth);
    }

    /** Returns an eye with any of the {@link #DRAWABLE} lesions, which all cross its central B-scan. */
    public static SyntheticRetina of(long seed, Biomarker... lesions) {
        if (!DRAWABLE.containsAll(List.of(lesions))) {
            throw new IllegalArgumentException("Only " + DRAWABLE + " can be drawn, not " + List.of(lesions));
        }
        return new SyntheticRetina(seed, Set.copyOf(List.of(lesions)), 1, View.CENTRED);
    }

    /** Returns this eye with the shadows of blood vessels, by which two scans of it can be aligned. */
    public SyntheticRetina withVessels() {
        return new SyntheticRetina(seed, lesions, growth, new View(view.middle(), view.radians(), Vessels.of(seed)));
    }

    /** Returns this eye with every lesion wider by a factor, and as high as before. */
    public SyntheticRetina grown(double factor) {
        return new SyntheticRetina(seed, lesions, growth * factor, view);
    }

    /**
     * Returns this eye as another scan shows it.
     *
     * @param middle where the middle of that scan lies, from the fovea
     * @param degrees how far its lines are turned clockwise on the fundus
     */
    public SyntheticRetina scannedAt(FundusPoint middle, double degrees) {
        return new SyntheticRetina(seed, lesions, growth, new View(middle, Math.toRadians(degrees), view.vessels()));
    }

    /** Returns the B-scan through the fovea, of 512 x 496 pixels. */
    public BScan bScan() {
        return volume(1).bScans().get(0);
    }

    /** Returns a raster of B-scans of 512 x 496 pixels. */
    public OctVolume volume(int bScans) {
        return volume(bScans, WIDTH, HEIGHT);
    }

    /** Returns a raster of B-scans of any size. */
    public OctVolume volume(int bScans, int width, int height) {
        Spacing spacing = Spacing.ofMillimetres(
                Anatomy.FIELD / width, Anatomy.DEPTH / height, Anatomy.FIELD / Math.max(1, bScans - 1));
        List<BScan> scans = IntStream.range(0, bScans)
                .mapToObj(index ->
                        Painter.paint(anatomy, view, position(index, bScans), width, height, seed * 7919 + index))
                .map(image -> BScan.of(image, spacing))
                .toList();
        BScanOrder order = bScans == 1 ? BScanOrder.AS_STORED : BScanOrder.INFERIOR_TO_SUPERIOR;
        return OctVolume.builder(scans)
                .details(ScanDetails.builder().order(order).build())
                .pattern(bScans == 1 ? ScanPattern.LINE : ScanPattern.RASTER)
                .build();
    }

    /** Returns exactly where the boundaries are drawn in one B-scan of {@link #volume(int)}. */
    public Boundaries boundaries(int index, int bScans) {
        return Painter.boundaries(anatomy, view, position(index, bScans), WIDTH, HEIGHT);
    }

    /** Returns what is drawn in one B-scan of a raster that is centred on the fovea: its lesions, or HEALTHY. */
    public Set<Biomarker> drawnIn(int index, int bScans) {
        Set<Biomarker> drawn = EnumSet.noneOf(Biomarker.class);
        drawn.addAll(anatomy.lesionsAt(position(index, bScans)));
        if (drawn.contains(Biomarker.IRC)) {
            drawn.add(Biomarker.IRF);
        }
        return drawn.isEmpty() ? Set.of(Biomarker.HEALTHY) : drawn;
    }

    private static double position(int index, int bScans) {
        return bScans == 1 ? 0 : Anatomy.FIELD * ((double) index / (bScans - 1) - 0.5);
    }
}
