package org.octgrader.train.onnx;

import static org.octgrader.train.onnx.GraphBuilder.ints;

import java.util.Arrays;
import java.util.List;
import org.octgrader.train.network.Convolution;
import org.octgrader.train.network.Layers;
import org.octgrader.train.torch.WeightedNetwork;

/** Writes a model's layers as nodes. Values are the names of float tensors. */
abstract sealed class OnnxLayers implements Layers<String> permits FloatLayers, Int8Layers {
    final GraphBuilder graph = new GraphBuilder();
    final WeightedNetwork model;

    OnnxLayers(WeightedNetwork model) {
        this.model = model;
    }

    /** Prepares the graph's float input for the first layer. */
    abstract String enter(String input);

    /** Writes all the layers, from a float input. */
    final String network(String input) {
        return model.network().apply(this, enter(input));
    }

    @Override
    public String maxPool(String input) {
        return graph.node(
                "MaxPool",
                List.of(input),
                ints("kernel_shape", repeated(3, 1)),
                ints("strides", repeated(2, 1)),
                ints("pads", repeated(1, 2)));
    }

    final String convolution(Convolution layer, String input, String weights, String bias) {
        return graph.node(
                "Conv",
                List.of(input, weights, bias),
                ints("kernel_shape", repeated(layer.kernel(), 1)),
                ints("strides", repeated(layer.stride(), 1)),
                ints("dilations", repeated(layer.dilation(), 1)),
                ints("pads", repeated(layer.padding(), 2)));
    }

    final long[] weightShape(int outputs, int inputs, int kernel) {
        long[] shape = new long[2 + model.network().dimensions()];
        Arrays.fill(shape, kernel);
        shape[0] = outputs;
        shape[1] = inputs;
        return shape;
    }

    private long[] repeated(long value, int timesPerDimension) {
        long[] values = new long[timesPerDimension * model.network().dimensions()];
        Arrays.fill(values, value);
        return values;
    }
}
