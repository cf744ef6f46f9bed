package org.octgrader.train.onnx;

import static org.octgrader.train.onnx.GraphBuilder.integer;

import ai.onnx.proto.OnnxMl.TensorProto.DataType;
import java.util.List;
import org.octgrader.train.network.Convolution;
import org.octgrader.train.torch.WeightedNetwork;

/** Float32 layers. Weights are stored as float16; the runtime widens and scales them once, as it loads the graph. */
final class FloatLayers extends OnnxLayers {
    FloatLayers(WeightedNetwork model) {
        super(model);
    }

    @Override
    String enter(String input) {
        return input;
    }

    @Override
    public String convolve(String input, Convolution layer) {
        Affine norm = Affine.of(model.parameters(), layer.norm());
        String stored = graph.halves(
                model.parameters().halfPrecisionValues(layer.name() + ".weight"),
                weightShape(layer.outputs(), layer.inputs(), layer.kernel()));
        String widened = graph.node("Cast", List.of(stored), integer("to", DataType.FLOAT_VALUE));
        String weights =
                graph.node("Mul", List.of(widened, graph.floats(norm.scale(), weightShape(layer.outputs(), 1, 1))));
        String output = convolution(layer, input, weights, graph.floats(norm.shift(), layer.outputs()));
        return layer.rectified() ? graph.node("Relu", List.of(output)) : output;
    }

    @Override
    public String addAndRectify(String name, String first, String second) {
        return graph.node("Relu", List.of(graph.node("Add", List.of(first, second))));
    }
}
