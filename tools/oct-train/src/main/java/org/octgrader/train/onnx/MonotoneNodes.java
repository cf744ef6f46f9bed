package org.octgrader.train.onnx;

import static ai.onnx.proto.OnnxMl.TensorProto.DataType.FLOAT;
import static org.octgrader.train.onnx.GraphBuilder.ANY;
import static org.octgrader.train.onnx.GraphBuilder.integer;
import static org.octgrader.train.onnx.GraphBuilder.ints;
import static org.octgrader.train.torch.MonotoneModel.CURVE;
import static org.octgrader.train.torch.MonotoneModel.CURVES;
import static org.octgrader.train.torch.MonotoneModel.FEATURES;
import static org.octgrader.train.torch.MonotoneModel.LAST;
import static org.octgrader.train.torch.MonotoneModel.NEIGHBOURS;
import static org.octgrader.train.torch.MonotoneModel.OFFSETS;
import static org.octgrader.train.torch.MonotoneModel.WINDOW;

import java.util.List;
import org.octgrader.train.torch.MonotoneModel;

/** Writes a {@link MonotoneModel}, which is too small to gain from int8. */
record MonotoneNodes(GraphBuilder graph, MonotoneModel model) {
    void write() {
        String logits = node("Squeeze", graph.input("input", FLOAT, 1, 1, ANY, ANY), graph.int64s(1));
        String masks = graph.input("masks", FLOAT, ANY, FEATURES);
        int count = model.inputs().length;
        String chosen = graph.node("Gather", List.of(logits, graph.int64s(model.inputs())), integer("axis", 1));
        String shifted =
                node("Add", node("Mul", chosen, graph.floats(model.signs(), count, 1)), values(OFFSETS, count, 1));
        String surest = graph.node("ReduceMax", List.of(shifted), ints("axes", 1));
        String curves = node(
                "Sigmoid",
                node("Add", node("Mul", surest, weight(CURVE, CURVES, 1)), values(CURVE + ".bias", CURVES, 1)));
        String windows = graph.node(
                "Conv",
                List.of(curves, weight(NEIGHBOURS, FEATURES, CURVES, WINDOW), values(NEIGHBOURS + ".bias", FEATURES)),
                ints("pads", WINDOW / 2, WINDOW / 2));
        String features =
                node("Sigmoid", graph.node("ReduceMax", List.of(windows), ints("axes", 2), integer("keepdims", 0)));
        String lesion = node(
                "Add",
                node("MatMul", node("Mul", features, masks), weight(LAST, FEATURES, 1)),
                values(LAST + ".bias", 1));
        graph.output("logits", node("Mul", lesion, graph.floats(new float[] {0, model.direction()}, 2)), FLOAT, ANY, 2);
    }

    private String weight(String layer, long... shape) {
        return node("Exp", values(layer + ".weight", shape));
    }

    private String values(String name, long... shape) {
        return graph.floats(model.parameters().values(name), shape);
    }

    private String node(String operator, String... inputs) {
        return graph.node(operator, List.of(inputs));
    }
}
