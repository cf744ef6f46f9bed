package org.octgrader.measure.layers;

import java.util.List;
import java.util.OptionalDouble;
import java.util.stream.DoubleStream;
import java.util.stream.IntStream;
import org.octgrader.measurement.Boundaries;
import org.octgrader.measurement.Layer;
import org.octgrader.quality.RetinaBand;
import org.octgrader.scan.BScan;
import org.octgrader.scan.Spacing;

/** Finds the three boundaries in the B-scans of one volume. Immutable and safe to share between threads. */
public final class LayerFinder {
    private static final double USUAL_DEPTH_UM = 2300;
    private static final int SPECTRALIS_ROWS = 496;

    /** From the ILM to the pigment epithelium, in the thinner parts of a B-scan, which swelling seldom reaches. */
    private static final double USUAL_RETINA_UM = 260;

    /** No device scans less or more, so a spacing that gives a size outside these is in the wrong unit. */
    private static final double SMALLEST_MM = 0.25;

    private static final double LARGEST_MM = 25;

    private final double columnUm;
    private final double rowUm;

    /** Takes the scale from the B-scans of a volume, or estimates it: the searches need it only roughly. */
    public LayerFinder(List<BScan> bScans) {
        BScan first = bScans.get(0);
        Spacing spacing = hasPlausibleSize(first) ? first.spacing() : Spacing.UNKNOWN;
        OptionalDouble column = spacing.aScan().millimetres();
        OptionalDouble row = spacing.depth().millimetres();
        columnUm = column.isPresent() ? 1000 * column.getAsDouble() : usualWidthUm(first) / first.width();
        rowUm = row.isPresent() ? 1000 * row.getAsDouble() : estimateRowUm(bScans, columnUm);
    }

    /** Returns whether the width and the depth of a B-scan are possible, as far as they are known. */
    public static boolean hasPlausibleSize(BScan bScan) {
        Spacing spacing = bScan.spacing();
        return DoubleStream.concat(
                        spacing.aScan().millimetres().stream().map(step -> step * bScan.width()),
                        spacing.depth().millimetres().stream().map(step -> step * bScan.height()))
                .allMatch(size -> size >= SMALLEST_MM && size <= LARGEST_MM);
    }

    /** Returns the boundaries of one B-scan. */
    public Boundaries find(RetinaBand band) {
        FlatScan scan = new FlatScan(band, new PixelSize(columnUm, rowUm));
        float[] ilm = IlmSearch.find(scan);
        float[] brightBand = RpeSearch.find(scan, ilm);
        boolean[] ilmSeen = IlmSearch.isSeen(scan, ilm);
        float[] bm = BruchSearch.find(scan, brightBand, RpeSearch.isSeen(scan, brightBand));
        float[] rpe = RpeSearch.findAbove(scan, brightBand, bm);
        boolean[] rpeSeen = RpeSearch.isSeen(scan, rpe);
        boolean[] bmSupported = BruchSearch.isSupported(scan, bm, rpe, rpeSeen);
        IlmSearch.dropJumps(ilm, bm, ilmSeen);
        for (int x = 0; x < scan.columns; x++) {
            boolean hasSignal = ilmSeen[x] || rpeSeen[x];
            rpe[x] = rpeSeen[x] && rpe[x] > ilm[x] ? Math.min(rpe[x], bm[x]) : Float.NaN;
            bm[x] = hasSignal && bmSupported[x] && bm[x] > ilm[x] ? bm[x] : Float.NaN;
            ilm[x] = ilmSeen[x] ? ilm[x] : Float.NaN;
        }
        return Boundaries.none(band.image().width())
                .with(Layer.ILM, Boundaries.Source.FOUND, scan.toStored(ilm))
                .with(Layer.RPE, Boundaries.Source.FOUND, scan.toStored(rpe))
                .with(Layer.BM, Boundaries.Source.FOUND, scan.toStored(bm));
    }

    /** Spectralis scans 30 degrees with 768 or 1536 A-scans. Most other macular scans are 6 mm wide. */
    private static double usualWidthUm(BScan bScan) {
        return bScan.height() == SPECTRALIS_ROWS && bScan.width() % 768 == 0 ? 8700 : 6000;
    }

    private static double estimateRowUm(List<BScan> bScans, double columnUm) {
        int height = bScans.get(0).height();
        if (height == SPECTRALIS_ROWS) {
            return FlatScan.ROW_UM;
        }
        PixelSize guess = new PixelSize(columnUm, Math.min(FlatScan.ROW_UM, USUAL_DEPTH_UM / height));
        double[] thicknesses = IntStream.of(1, 2, 3)
                .map(quarter -> quarter * bScans.size() / 4)
                .distinct()
                .mapToDouble(index -> thinPartUm(
                        new FlatScan(RetinaBand.locate(bScans.get(index).image()), guess)))
                .sorted()
                .toArray();
        double correction = USUAL_RETINA_UM / thicknesses[thicknesses.length / 2];
        return guess.rowUm() * Math.max(0.4, Math.min(3, correction));
    }

    private static double thinPartUm(FlatScan scan) {
        float[] ilm = IlmSearch.find(scan);
        float[] thickness = RpeSearch.find(scan, ilm);
        for (int x = 0; x < scan.columns; x++) {
            thickness[x] -= ilm[x];
        }
        return Lines.quantile(thickness, 0.25) * FlatScan.ROW_UM;
    }
}
