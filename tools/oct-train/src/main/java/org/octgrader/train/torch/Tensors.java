package org.octgrader.train.torch;

import java.nio.FloatBuffer;
import java.util.List;
import org.bytedeco.pytorch.Tensor;
import org.octgrader.resampling.ModelInput;
import org.octgrader.scan.GreyImage;

/** Copies between Java arrays and tensors. New tensors belong to the caller's {@code PointerScope}. */
public final class Tensors {
    private Tensors() {}

    public static float[] values(Tensor tensor) {
        Tensor dense = tensor.detach().contiguous();
        float[] values = new float[Math.toIntExact(dense.numel())];
        dense.data_ptr_float().get(values);
        return values;
    }

    public static float[][] rows(Tensor matrix) {
        float[][] rows = new float[(int) matrix.size(0)][(int) matrix.size(1)];
        FloatBuffer values = FloatBuffer.wrap(values(matrix));
        for (float[] row : rows) {
            values.get(row);
        }
        return rows;
    }

    public static Tensor matrix(List<float[]> rows) {
        FloatBuffer values = FloatBuffer.allocate(rows.size() * rows.get(0).length);
        rows.forEach(values::put);
        return Tensor.create(values.array(), rows.size(), rows.get(0).length);
    }

    /** Returns some of a batch. Feature maps keep their channels last, which is how they are convolved fastest. */
    public static Tensor select(Tensor batch, long[] rows) {
        return batch.permute(0, 2, 3, 1).index_select(0, Tensor.create(rows)).permute(0, 3, 1, 2);
    }

    /** Returns the normalised frames as [frame, channel, row, column]. */
    public static Tensor pictures(ModelInput input, List<GreyImage> frames) {
        FloatBuffer values = FloatBuffer.allocate(frames.size() * input.channels() * input.height() * input.width());
        frames.forEach(frame -> input.normalise(frame, values));
        return Tensor.create(values.array(), frames.size(), input.channels(), input.height(), input.width());
    }
}
