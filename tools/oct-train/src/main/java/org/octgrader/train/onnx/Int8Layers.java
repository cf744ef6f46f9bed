package org.octgrader.train.onnx;

import static org.octgrader.train.onnx.GraphBuilder.integer;

import ai.onnx.proto.OnnxMl.TensorProto.DataType;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.octgrader.train.network.Convolution;

/**
 * Layers between QuantizeLinear and DequantizeLinear nodes, which runtimes fuse into integer kernels. Activations are
 * unsigned, because signed ones run slower than float on x64. A range that starts at zero does the work of ReLU.
 */
final class Int8Layers extends OnnxLayers {
    /** Without VNNI, x64 adds two products in 16 bits; with 7-bit weights that cannot overflow. */
    private static final int LARGEST_WEIGHT = 63;

    private static final float LARGEST_BIAS = 1 << 30;

    /** The bytes behind a float value, and what one step of them is worth. */
    private record Quantised(String bytes, ActivationRanges.Grid grid) {}

    private final ActivationRanges ranges;
    private final Map<String, Quantised> quantised = new HashMap<>();

    Int8Layers(ActivationRanges ranges) {
        super(ranges.model());
        this.ranges = ranges;
    }

    @Override
    String enter(String input) {
        return rounded(input, ranges.grid(ActivationRanges.INPUT));
    }

    @Override
    public String convolve(String input, Convolution layer) {
        Affine norm = Affine.of(model.parameters(), layer.norm());
        float[] weights = model.parameters().values(layer.name() + ".weight");
        float inputStep = behind(input).grid().step();
        int perFilter = weights.length / layer.outputs();
        byte[] levels = new byte[weights.length];
        int[] biases = new int[layer.outputs()];
        float[] steps = new float[layer.outputs()];
        float[] biasSteps = new float[layer.outputs()];
        for (int filter = 0; filter < layer.outputs(); filter++) {
            // A dead filter has a bias but almost no weights, and its step must still leave the bias in range.
            float step = Math.max(1e-12f, Math.abs(norm.shift()[filter]) / inputStep / LARGEST_BIAS);
            for (int i = filter * perFilter; i < (filter + 1) * perFilter; i++) {
                weights[i] *= norm.scale()[filter];
                step = Math.max(step, Math.abs(weights[i]) / LARGEST_WEIGHT);
            }
            // Activations are smooth and positive, so carrying each rounding error to the next tap cancels most of it.
            int taps = perFilter / layer.inputs();
            float carried = 0;
            for (int i = filter * perFilter; i < (filter + 1) * perFilter; i++) {
                float exact = weights[i] / step + (taps > 1 && i % taps == 0 ? 0 : carried);
                levels[i] = (byte) Math.max(-LARGEST_WEIGHT, Math.min(LARGEST_WEIGHT, Math.round(exact)));
                carried = exact - levels[i];
            }
            steps[filter] = step;
            biasSteps[filter] = step * inputStep;
            biases[filter] = Math.round(norm.shift()[filter] / biasSteps[filter]);
        }
        String stored =
                graph.constant(DataType.INT8, levels, weightShape(layer.outputs(), layer.inputs(), layer.kernel()));
        String weightZeros = graph.constant(DataType.INT8, new byte[steps.length], steps.length);
        String output = convolution(
                layer,
                input,
                graph.node(
                        "DequantizeLinear",
                        List.of(stored, graph.floats(steps, steps.length), weightZeros),
                        integer("axis", 0)),
                graph.node(
                        "DequantizeLinear",
                        List.of(graph.int32s(biases), graph.floats(biasSteps, steps.length)),
                        integer("axis", 0)));
        return rounded(output, ranges.grid(layer.name()));
    }

    @Override
    public String maxPool(String input) {
        return rounded(super.maxPool(input), behind(input).grid());
    }

    @Override
    public String addAndRectify(String name, String first, String second) {
        return rounded(graph.node("Add", List.of(first, second)), ranges.grid(name));
    }

    private Quantised behind(String value) {
        return Objects.requireNonNull(quantised.get(value));
    }

    private String rounded(String value, ActivationRanges.Grid grid) {
        return widened(onGrid("QuantizeLinear", value, grid), grid);
    }

    private String widened(String bytes, ActivationRanges.Grid grid) {
        String value = onGrid("DequantizeLinear", bytes, grid);
        quantised.put(value, new Quantised(bytes, grid));
        return value;
    }

    private String onGrid(String operator, String value, ActivationRanges.Grid grid) {
        String zero = graph.constant(DataType.UINT8, new byte[] {(byte) grid.zero()});
        return graph.node(operator, List.of(value, graph.floats(new float[] {grid.step()}), zero));
    }
}
