package org.octgrader.train.onnx;

import static ai.onnx.proto.OnnxMl.TensorProto.DataType.FLOAT;
import static org.octgrader.train.onnx.GraphBuilder.ANY;

import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.function.Consumer;
import org.octgrader.bundle.Graph;
import org.octgrader.train.torch.Model;

/** Writes trained models as the ONNX files of a bundle, in float and in int8. Not thread-safe. */
public final class GraphExport {
    private final Map<String, byte[]> files = new TreeMap<>();

    /** Returns the files written so far, by name. */
    public Map<String, byte[]> files() {
        return files;
    }

    public Graph trunk(ActivationRanges trunk) {
        return inBothPrecisions("shared", trunk, layers -> layers.giveShared(network(layers, pictures(layers))));
    }

    /** Writes an ensemble member. One behind a trunk must have observed the same batches, so that their grids agree. */
    public Graph member(int number, ActivationRanges member, boolean behindTrunk) {
        return inBothPrecisions("member-" + number, member, layers -> {
            String featureMaps = network(
                    layers,
                    behindTrunk ? layers.takeShared(layers.model.network().inputChannels()) : pictures(layers));
            HeadNodes head = new HeadNodes(layers.graph, layers.model);
            int outputs = layers.model.head().outputs();
            layers.graph.output("logits", head.logits(head.features(featureMaps)), FLOAT, ANY, outputs);
            layers.graph.output("maps", head.maps(featureMaps), FLOAT, ANY, outputs, ANY, ANY);
        });
    }

    public Graph encoder(ActivationRanges encoder) {
        return inBothPrecisions("encoder", encoder, layers -> {
            Model model = layers.model;
            HeadNodes head = new HeadNodes(layers.graph, model);
            String features = head.features(network(layers, pictures(layers)));
            layers.graph.output(
                    "logits", head.logits(features), FLOAT, ANY, model.head().outputs());
            layers.graph.output("features", features, FLOAT, ANY, model.head().features(model.network()));
        });
    }

    /**
     * Writes a volume classifier. One that runs along a row of slices is too small to gain from int8.
     *
     * @param highestOf the features of which such a network is given only the highest; none gives it all
     */
    public Graph classifier(String name, ActivationRanges classifier, long... highestOf) {
        int dimensions = classifier.model().network().dimensions();
        Consumer<OnnxLayers> nodes = layers -> {
            GraphBuilder graph = layers.graph;
            long[] shape = new long[Math.max(4, 2 + dimensions)];
            Arrays.fill(shape, ANY);
            shape[0] = 1;
            shape[1] = dimensions == 1 ? 1 : layers.model.network().inputChannels();
            String input = graph.input("input", FLOAT, shape);
            String masks = graph.input("masks", FLOAT, ANY, layers.model.head().features(layers.model.network()));
            if (highestOf.length > 0) {
                String chosen =
                        graph.node("Gather", List.of(input, graph.int64s(highestOf)), GraphBuilder.integer("axis", 2));
                input = graph.node("ReduceMax", List.of(chosen), GraphBuilder.ints("axes", 2));
            }
            if (dimensions == 1) {
                input = graph.node("Squeeze", List.of(input, graph.int64s(1)));
            }
            HeadNodes head = new HeadNodes(graph, layers.model);
            String features = head.features(network(layers, layers.enter(input)));
            graph.output("logits", head.logits(graph.node("Mul", List.of(features, masks))), FLOAT, ANY, 2);
        };
        return dimensions == 1
                ? new Graph(write(name + ".float.onnx", new FloatLayers(classifier.model()), nodes), null)
                : inBothPrecisions(name, classifier, nodes);
    }

    private static String pictures(OnnxLayers layers) {
        return layers.enter(
                layers.graph.input("input", FLOAT, ANY, layers.model.network().inputChannels(), ANY, ANY));
    }

    private static String network(OnnxLayers layers, String input) {
        return layers.model.network().apply(layers, input);
    }

    private Graph inBothPrecisions(String name, ActivationRanges ranges, Consumer<OnnxLayers> nodes) {
        return new Graph(
                write(name + ".float.onnx", new FloatLayers(ranges.model()), nodes),
                write(name + ".int8.onnx", new Int8Layers(ranges.model(), ranges), nodes));
    }

    private String write(String file, OnnxLayers layers, Consumer<OnnxLayers> nodes) {
        nodes.accept(layers);
        files.put(file, layers.graph.toBytes());
        return file;
    }
}
