package org.octgrader.train.onnx;

import static org.octgrader.train.onnx.GraphBuilder.integer;
import static org.octgrader.train.onnx.GraphBuilder.ints;

import java.util.List;
import java.util.stream.LongStream;
import org.octgrader.train.network.Head;
import org.octgrader.train.torch.Model;

/** Writes a model's {@link Head}, always in float. */
record HeadNodes(GraphBuilder graph, Model model) {
    /** Returns the pooled, normalised features, as [batch, features]. */
    String features(String featureMaps) {
        String pooled = reduced("ReduceMean", featureMaps);
        if (model.head().withMaximum()) {
            pooled = graph.node("Concat", List.of(reduced("ReduceMax", featureMaps), pooled), integer("axis", 1));
        }
        Affine norm = Affine.of(model.parameters(), Head.NORM);
        String scaled = graph.node("Mul", List.of(pooled, graph.floats(norm.scale(), norm.scale().length)));
        return graph.node("Add", List.of(scaled, graph.floats(norm.shift(), norm.shift().length)));
    }

    String logits(String features) {
        int outputs = model.head().outputs();
        String weights = graph.floats(
                model.parameters().values(Head.WEIGHT), outputs, model.head().features(model.network()));
        String bias = graph.floats(model.parameters().values(Head.BIAS), outputs);
        return graph.node("Gemm", List.of(features, weights, bias), integer("transB", 1));
    }

    /**
     * Returns class activation maps, which weigh each channel by its two head weights together. They are approximate,
     * because a channel's maximum is not the mean of its map.
     */
    String maps(String featureMaps) {
        int outputs = model.head().outputs();
        int channels = model.network().outputChannels();
        float[] scale = Affine.of(model.parameters(), Head.NORM).scale();
        float[] head = model.parameters().values(Head.WEIGHT);
        float[] weights = new float[channels * outputs];
        for (int i = 0; i < head.length; i++) {
            int feature = i % scale.length;
            weights[feature % channels * outputs + i / scale.length] += head[i] * scale[feature];
        }
        String channelsLast = graph.node("Transpose", List.of(featureMaps), ints("perm", 0, 2, 3, 1));
        String projected = graph.node("MatMul", List.of(channelsLast, graph.floats(weights, channels, outputs)));
        return graph.node("Transpose", List.of(projected), ints("perm", 0, 3, 1, 2));
    }

    private String reduced(String operator, String featureMaps) {
        long[] axes = LongStream.range(2, 2 + model.network().dimensions()).toArray();
        return graph.node(operator, List.of(featureMaps), ints("axes", axes), integer("keepdims", 0));
    }
}
