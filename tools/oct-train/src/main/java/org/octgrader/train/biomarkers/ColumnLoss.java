package org.octgrader.train.biomarkers;

import java.util.List;
import org.bytedeco.pytorch.Scalar;
import org.bytedeco.pytorch.Tensor;
import org.octgrader.train.data.Sample;
import org.octgrader.train.torch.ColumnModel;
import org.octgrader.train.torch.Tensors;

/** The loss of a model with column heads: on each member's B-scans and columns, and on the cells of the maps. */
record ColumnLoss(MaskedLoss loss) {
    /** Columns are mostly easy negatives, so their mean loss is small beside that of the B-scans. */
    private static final double COLUMN_WEIGHT = 3;

    private static final double CELL_WEIGHT = 0.5;

    Tensor of(ColumnModel model, Tensor featureMaps, List<Sample> batch) {
        Tensor columns = model.columns(featureMaps, true);
        int count = (int) columns.size(-1);
        Tensor onColumns = Tensors.matrix(batch.stream()
                        .map(sample -> targets(sample, count, false))
                        .toList())
                .view(batch.size(), count, -1);
        Tensor trust = Tensors.matrix(batch.stream()
                        .map(sample -> targets(sample, count, true))
                        .toList())
                .view(batch.size(), count, -1);
        // A column shows a lesion if any of its cells does, which teaches the cells without any label for the rows.
        Tensor signs = Tensor.create(model.heads().signs()).view(-1, 1, 1);
        Tensor surestCells = model.cells(featureMaps)
                .mul(signs)
                .amax(new long[] {2}, true)
                .mul(signs)
                .squeeze(2);
        return loss.of(model.logits(columns), batch)
                .add(loss.of(columns.transpose(2, 3), onColumns, trust).mul(new Scalar(COLUMN_WEIGHT)))
                .add(loss.of(surestCells.transpose(1, 2), onColumns, trust).mul(new Scalar(CELL_WEIGHT)));
    }

    /** Returns the mean value, or the mean trust in it, of the picture's columns under each of the model's. */
    private static float[] targets(Sample sample, int count, boolean trust) {
        int labels = sample.labels().length;
        float[] means = new float[count * labels];
        for (int label = 0; label < labels; label++) {
            float[] values = sample.columns()[label];
            for (int column = 0; column < count; column++) {
                int from = column * values.length / count;
                int to = Math.max(from + 1, (column + 1) * values.length / count);
                float sum = 0;
                for (int x = from; x < to; x++) {
                    sum += trust ? MaskedLoss.trust(values[x]) : values[x];
                }
                means[column * labels + label] = Float.isNaN(sum) ? 0 : sum / (to - from);
            }
        }
        return means;
    }
}
