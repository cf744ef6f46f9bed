package org.octgrader.train.onnx;

import java.util.DoubleSummaryStatistics;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.Supplier;
import org.bytedeco.javacpp.PointerScope;
import org.bytedeco.pytorch.NoGradGuard;
import org.bytedeco.pytorch.Tensor;
import org.octgrader.resampling.ModelInput;
import org.octgrader.scan.GreyImage;
import org.octgrader.train.torch.Tensors;
import org.octgrader.train.torch.WeightedNetwork;

/**
 * The range of each activation of one model, as the mean of its extremes over small batches. The mean lets a rare
 * outlier clip rather than coarsen every other value. Not thread-safe.
 */
@SuppressWarnings("try") // Scopes and guards act by being open.
public final class ActivationRanges {
    /** How many inputs a batch should have. */
    private static final int BATCH = 8;

    static final String INPUT = "input";

    /** The value of a byte is {@code step * (byte - zero)}. */
    record Grid(float step, int zero) {}

    private record Extremes(DoubleSummaryStatistics lowest, DoubleSummaryStatistics highest) {}

    private final Map<String, Extremes> extremes = new HashMap<>();
    private final WeightedNetwork model;

    public ActivationRanges(WeightedNetwork model) {
        this.model = model;
    }

    /** Returns the ranges that some frames give. */
    public static ActivationRanges of(WeightedNetwork model, ModelInput input, List<GreyImage> frames) {
        ActivationRanges ranges = new ActivationRanges(model);
        for (int first = 0; first < frames.size(); first += BATCH) {
            List<GreyImage> batch = frames.subList(first, Math.min(frames.size(), first + BATCH));
            ranges.observe(() -> Tensors.pictures(input, batch));
        }
        return ranges;
    }

    /** Runs a batch through the model, notes its activations, and frees them. */
    public void observe(Supplier<Tensor> batch) {
        try (PointerScope scope = new PointerScope();
                NoGradGuard noGradients = new NoGradGuard()) {
            Tensor input = batch.get();
            note(INPUT, input);
            model.apply(input, false, this::note);
        }
    }

    WeightedNetwork model() {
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
