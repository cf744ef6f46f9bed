package org.octgrader.train.onnx;

import java.util.DoubleSummaryStatistics;
import java.util.HashMap;
import java.util.Map;
import java.util.Objects;
import org.bytedeco.pytorch.Tensor;
import org.octgrader.train.torch.Model;

/**
 * The range of each activation of one model, as the mean of its extremes over small batches. The mean lets a rare
 * outlier clip rather than coarsen every other value. Not thread-safe.
 */
public final class ActivationRanges {
    /** How many inputs a batch should have. */
    public static final int BATCH = 8;

    static final String INPUT = "input";

    /** The value of a byte is {@code step * (byte - zero)}. */
    record Grid(float step, int zero) {}

    private record Extremes(DoubleSummaryStatistics lowest, DoubleSummaryStatistics highest) {}

    private final Map<String, Extremes> extremes = new HashMap<>();
    private final Model model;

    public ActivationRanges(Model model) {
        this.model = model;
    }

    /** Runs a batch through the model and notes its activations; returns the last feature maps. */
    public Tensor observe(Tensor input) {
        note(INPUT, input);
        return model.featureMaps(input, false, this::note);
    }

    Model model() {
        return model;
    }

    Grid grid(String activation) {
        Extremes seen = Objects.requireNonNull(extremes.get(activation), activation);
        double low = Math.min(0, seen.lowest().getAverage());
        double step = Math.max(1e-6, (Math.max(0, seen.highest().getAverage()) - low) / 255);
        return new Grid((float) step, (int) Math.round(-low / step));
    }

    private void note(String name, Tensor activation) {
        Extremes seen = extremes.computeIfAbsent(
                name, key -> new Extremes(new DoubleSummaryStatistics(), new DoubleSummaryStatistics()));
        seen.lowest().accept(activation.min().item_double());
        seen.highest().accept(activation.max().item_double());
    }
}
