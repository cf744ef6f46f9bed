package org.octgrader.train.onnx;

import static ai.onnx.proto.OnnxMl.TensorProto.DataType.FLOAT;
import static org.octgrader.train.onnx.GraphBuilder.ANY;
import static org.octgrader.train.onnx.GraphBuilder.integer;
import static org.octgrader.train.onnx.GraphBuilder.ints;

import java.util.List;
import org.octgrader.train.network.ColumnHeads;
import org.octgrader.train.network.Network;
import org.octgrader.train.torch.ColumnModel;

/** Writes the parts of a {@link ColumnModel} that follow its feature maps, always in float. */
record ColumnNodes(ColumnModel model) {
    private static final String SHARED = "shared";

    /** Ends the trunk with its pooled columns, and with each cell's evidence. */
    void trunk(GraphBuilder graph, String featureMaps) {
        int labels = model.heads().labels().size();
        int channels = model.network().outputChannels();
        // Integer kernels keep channels last, so working in that order saves transposing the large maps.
        String channelsLast = graph.node("Transpose", List.of(featureMaps), ints("perm", 0, 2, 3, 1));
        String pooled = graph.node(
                "Concat",
                List.of(reduced(graph, "ReduceMax", channelsLast, 1), reduced(graph, "ReduceMean", channelsLast, 1)),
                integer("axis", 2));
        graph.output(
                SHARED,
                graph.node("Transpose", List.of(pooled), ints("perm", 0, 2, 1)),
                FLOAT,
                ANY,
                2L * channels,
                ANY);

        String weights = graph.node(
                "Transpose", List.of(graph.floats(weights(ColumnHeads.ROWS), labels, channels)), ints("perm", 1, 0));
        String cells = graph.node(
                "Add", List.of(graph.node("MatMul", List.of(channelsLast, weights)), bias(graph, ColumnHeads.ROWS)));
        graph.output(
                "maps",
                graph.node("Transpose", List.of(cells), ints("perm", 0, 3, 1, 2)),
                FLOAT,
                ANY,
                labels,
                ANY,
                ANY);
    }

    /** Writes one member, from the trunk's pooled columns to the logits of each column and of the B-scan. */
    void head(OnnxLayers layers, int member) {
        GraphBuilder graph = layers.graph;
        Network hidden = layers.model.network();
        int labels = model.heads().labels().size();
        String last = model.heads().last(member);
        String columns = graph.node(
                "Conv",
                List.of(
                        layers.network(graph.input(SHARED, FLOAT, ANY, hidden.inputChannels(), ANY)),
                        graph.floats(weights(last), labels, hidden.outputChannels(), ColumnHeads.KERNEL),
                        bias(graph, last)),
                ints("pads", ColumnHeads.KERNEL / 2, ColumnHeads.KERNEL / 2));
        String signed =
                graph.node("Mul", List.of(columns, graph.floats(model.heads().signs(), labels, 1)));
        String highest = reduced(graph, "ReduceMean", graph.highest(signed, ColumnHeads.HIGHEST_COLUMNS), 2);
        graph.output(
                "logits",
                graph.node("Mul", List.of(highest, graph.floats(model.heads().signs(), labels))),
                FLOAT,
                ANY,
                labels);
        graph.output("columns", columns, FLOAT, ANY, labels, ANY);
    }

    private float[] weights(String layer) {
        return model.parameters().values(layer + ".weight");
    }

    private String bias(GraphBuilder graph, String layer) {
        return graph.floats(
                model.parameters().values(layer + ".bias"),
                model.heads().labels().size());
    }

    private static String reduced(GraphBuilder graph, String operator, String value, int axis) {
        return graph.node(operator, List.of(value), ints("axes", axis), integer("keepdims", 0));
    }
}
