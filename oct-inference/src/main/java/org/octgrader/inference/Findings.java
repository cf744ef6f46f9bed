package org.octgrader.inference;

import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;
import org.octgrader.bundle.BiomarkerModel;
import org.octgrader.grading.ActivationMap;
import org.octgrader.grading.Biomarker;
import org.octgrader.grading.Extent;
import org.octgrader.grading.Finding;
import org.octgrader.grading.Label;
import org.octgrader.logits.Ensemble;
import org.octgrader.scan.GreyImage;
import org.octgrader.scan.Region;

/**
 * Turns an ensemble's prediction into findings, each with its place in the stored picture.
 *
 * @param stored the whole stored picture
 * @param region the part of it that was framed
 * @param unframing lays a picture of the frame over that part
 */
record Findings(BiomarkerModel model, Region stored, Region region, UnaryOperator<GreyImage> unframing) {
    /** A lesion that is present always has a place: at least the columns within this many logits of its surest. */
    private static final double NEAR_THE_PEAK = 0.7;

    /** Extents are stated to this many parts of the width, which is far finer than they are known. */
    private static final double PARTS = 10_000;

    Map<Label, Finding> of(Prediction prediction) {
        double[] logits = Ensemble.meanLogits(prediction.logits());
        Map<Label, Finding> findings = new LinkedHashMap<>();
        for (int i = 0; i < logits.length; i++) {
            BiomarkerModel.Output output = model.outputs().get(i);
            double probability = Ensemble.sigmoid(logits[i]);
            Finding finding =
                    output.isAssessed() ? Finding.of(probability, output.threshold()) : Finding.withheld(probability);
            if (finding.isPresent() && output.label() != Biomarker.HEALTHY) {
                float[] columns = prediction.columns() == null
                        ? null
                        : prediction.columns().at(i).numbers();
                if (columns != null) {
                    finding = finding.withExtents(extents(columns, output.columnLogit()));
                }
                if (prediction.maps() != null) {
                    finding = finding.withMap(map(cells(prediction.maps().at(i), columns, probability)));
                }
            }
            findings.put(output.label(), finding);
        }
        return findings;
    }

    /** A logit belongs to the middle of its column, and an extent ends where the line between two of them crosses the cut. */
    private List<Extent> extents(float[] columns, double threshold) {
        double cut = Math.min(threshold, highest(columns, 0, 1) - NEAR_THE_PEAK);
        List<Extent> extents = new ArrayList<>();
        double from = 0;
        for (int next = 1; next <= columns.length; next++) {
            boolean inside = columns[next - 1] >= cut;
            boolean last = next == columns.length;
            if (last ? inside : inside != (columns[next] >= cut)) {
                double edge =
                        last ? next : next - 0.5 + (cut - columns[next - 1]) / (columns[next] - columns[next - 1]);
                double left = share(from / columns.length);
                double right = share(edge / columns.length);
                if (inside && left < right) {
                    extents.add(new Extent(left, right));
                }
                from = edge;
            }
        }
        return extents;
    }

    private double share(double ofFrame) {
        return Math.rint(PARTS * region.shareOfPicture(ofFrame, stored.width())) / PARTS;
    }

    /**
     * The evidence says only where, and the probability says how strongly. With columns, each column's probability is
     * laid on its surest rows. Without, the B-scan's probability is laid on the peak of the whole map.
     */
    private static GreyImage cells(Values evidence, float @Nullable [] columns, double probability) {
        float[] values = evidence.numbers();
        int width = evidence.size(1);
        double peak = Math.max(Float.MIN_NORMAL, highest(values, 0, 1));
        byte[] levels = new byte[values.length];
        for (int x = 0; x < width; x++) {
            double surestRow = highest(values, x, width);
            for (int i = x; i < values.length; i += width) {
                double level = columns == null
                        ? probability * Math.max(0, values[i]) / peak
                        : Ensemble.sigmoid(columns[x * columns.length / width]) * Math.exp(values[i] - surestRow);
                levels[i] = (byte) Math.round(255 * level);
            }
        }
        return GreyImage.adopt(width, evidence.size(0), levels);
    }

    private ActivationMap map(GreyImage cells) {
        return () -> region.putBack(unframing.apply(cells), stored.width(), stored.height());
    }

    private static double highest(float[] values, int first, int step) {
        double highest = Double.NEGATIVE_INFINITY;
        for (int i = first; i < values.length; i += step) {
            highest = Math.max(highest, values[i]);
        }
        return highest;
    }
}
