package org.octgrader.measure.layers;

import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.stream.IntStream;
import org.octgrader.measurement.Boundaries;
import org.octgrader.measurement.Layer;
import org.octgrader.measurement.RasterLayout;

/** Holds the found boundaries of each B-scan of a raster against those on both sides. A file's own are left alone. */
public final class Neighbours {
    /** Bruch's membrane keeps its shape over this distance. */
    private static final double SAME_SHAPE_MM = 0.26;

    private static final int MOST_ON_EACH_SIDE = 2;

    /** No retina is this much thicker or thinner than on both sides, within {@link #NEAR_MM}. */
    private static final double SPIKE_UM = 80;

    private static final double NEAR_MM = 0.13;
    private static final int FITTING_ROUNDS = 6;

    private final List<Boundaries> all;
    private final RasterLayout layout;

    private Neighbours(List<Boundaries> all, RasterLayout layout) {
        this.all = all;
        this.layout = layout;
    }

    /** Returns the boundaries with Bruch's membrane steadied, and without what the neighbours then contradict. */
    public static List<Boundaries> reconcile(List<Boundaries> all, RasterLayout layout, double rowUm) {
        Neighbours found = new Neighbours(all, layout);
        Neighbours steadied = new Neighbours(
                IntStream.range(0, all.size()).mapToObj(found::steadied).toList(), layout);
        return IntStream.range(0, all.size())
                .mapToObj(index -> steadied.withoutSpikes(index, rowUm))
                .toList();
    }

    /**
     * In one B-scan the membrane can climb onto a low, flat detachment. The median of its shape there and in the
     * neighbours undoes that. The eye moves between B-scans, so each neighbour is first shifted and tilted to fit.
     */
    private Boundaries steadied(int index) {
        Boundaries own = all.get(index);
        if (!isFound(own, Layer.BM)) {
            return own;
        }
        float[] bm = own.toArray(Layer.BM);
        List<float[]> shapes = new ArrayList<>();
        for (int step = 1; step <= MOST_ON_EACH_SIDE && hasBothSides(index, step, SAME_SHAPE_MM); step++) {
            shapes.add(fittedTo(bm, all.get(index - step).toArray(Layer.BM)));
            shapes.add(fittedTo(bm, all.get(index + step).toArray(Layer.BM)));
        }
        float[] rpe = own.toArray(Layer.RPE);
        float[] votes = new float[shapes.size() + 1];
        for (int x = 0; x < bm.length; x++) {
            votes[shapes.size()] = bm[x];
            for (int shape = 0; shape < shapes.size(); shape++) {
                votes[shape] = Float.isNaN(shapes.get(shape)[x] + bm[x]) ? bm[x] : shapes.get(shape)[x];
            }
            float median = Lines.quantile(votes, 0.5);
            bm[x] = median < rpe[x] ? rpe[x] : median;
        }
        return own.with(Layer.BM, Boundaries.Source.FOUND, bm);
    }

    /** Adds the straight line that makes the absolute differences least, so that a local difference stays whole. */
    private static float[] fittedTo(float[] target, float[] line) {
        double level = 0;
        double slope = 0;
        for (int round = 0; round < FITTING_ROUNDS; round++) {
            double weights = 0;
            double sumX = 0;
            double sumY = 0;
            double sumXx = 0;
            double sumXy = 0;
            for (int x = 0; x < line.length; x++) {
                double difference = target[x] - line[x];
                if (!Double.isNaN(difference)) {
                    double weight = round == 0 ? 1 : 1 / Math.max(0.3, Math.abs(difference - level - slope * x));
                    weights += weight;
                    sumX += weight * x;
                    sumY += weight * difference;
                    sumXx += weight * x * x;
                    sumXy += weight * x * difference;
                }
            }
            slope = (weights * sumXy - sumX * sumY) / Math.max(1e-9, weights * sumXx - sumX * sumX);
            level = (sumY - slope * sumX) / weights;
        }
        for (int x = 0; x < line.length; x++) {
            line[x] += (float) (level + slope * x);
        }
        return line;
    }

    private Boundaries withoutSpikes(int index, double rowUm) {
        Boundaries result = all.get(index);
        if (!hasBothSides(index, 1, NEAR_MM)) {
            return result;
        }
        float[] before = thickness(all.get(index - 1));
        float[] own = thickness(result);
        float[] after = thickness(all.get(index + 1));
        for (Layer layer : Layer.values()) {
            if (isFound(result, layer)) {
                float[] rows = result.toArray(layer);
                for (int x = 0; x < rows.length; x++) {
                    double spike = Math.abs(own[x] - (before[x] + after[x]) / 2) - Math.abs(before[x] - after[x]);
                    rows[x] = spike * rowUm > SPIKE_UM ? Float.NaN : rows[x];
                }
                result = result.with(layer, Boundaries.Source.FOUND, rows);
            }
        }
        return result;
    }

    private boolean hasBothSides(int index, int step, double withinMm) {
        List<Integer> lines = layout.lineOfBScan();
        return index >= step
                && index + step < all.size()
                && (lines.get(index + step) - lines.get(index - step)) * layout.lineMm() <= 2 * withinMm;
    }

    private static boolean isFound(Boundaries boundaries, Layer layer) {
        return boundaries.source(layer).equals(Optional.of(Boundaries.Source.FOUND));
    }

    private static float[] thickness(Boundaries boundaries) {
        float[] ilm = boundaries.toArray(Layer.ILM);
        float[] rows = boundaries.toArray(Layer.BM);
        for (int x = 0; x < rows.length; x++) {
            rows[x] -= ilm[x];
        }
        return rows;
    }
}
