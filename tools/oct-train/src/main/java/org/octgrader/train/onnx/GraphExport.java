package org.octgrader.train.onnx;

import static ai.onnx.proto.OnnxMl.TensorProto.DataType.FLOAT;
import static org.octgrader.train.onnx.GraphBuilder.ANY;

import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.function.Consumer;
import org.octgrader.bundle.Graph;
import org.octgrader.bundle.GraphOutput;
import org.octgrader.train.torch.ColumnModel;
import org.octgrader.train.torch.Model;
import org.octgrader.train.torch.MonotoneModel;

/** Writes trained models as the ONNX files of a bundle, in float and in int8. Not thread-safe. */
public final class GraphExport {
    private static final GraphOutput LOGITS = new GraphOutput("logits", GraphOutput.Kind.BSCAN);
    private static final GraphOutput MAPS = new GraphOutput("maps", GraphOutput.Kind.MAP);

    /** What the graphs of {@link #member} give. */
    public static final List<GraphOutput> POOLED_OUTPUTS = List.of(LOGITS, MAPS);

    /** What the graphs of {@link #trunk} and {@link #head} give. */
    public static final List<GraphOutput> COLUMN_OUTPUTS =
            List.of(LOGITS, new GraphOutput("columns", GraphOutput.Kind.COLUMNS), MAPS);

    private final Map<String, byte[]> files = new TreeMap<>();

    /** Returns the files written so far, by name. */
    public Map<String, byte[]> files() {
        return files;
    }

    /** Writes the layers that column heads share. They give the pooled columns, and where in them each label lies. */
    public Graph trunk(ColumnModel model, ActivationRanges ranges) {
        return inBothPrecisions(
                "shared", ranges, layers -> new ColumnNodes(model).trunk(layers.graph, pictureFeatures(layers)));
    }

    /** Writes one column head, which is too small to gain from int8. */
    public Graph head(ColumnModel model, int member) {
        return new Graph(
                write(
                        "member-" + member + ".float.onnx",
                        new FloatLayers(model.hidden(member)),
                        layers -> new ColumnNodes(model).head(layers, member)),
                null);
    }

    /** Writes an ensemble member that is a whole network. */
    public Graph member(int number, Model model, ActivationRanges ranges) {
        return inBothPrecisions("member-" + number, ranges, layers -> {
            String featureMaps = pictureFeatures(layers);
            HeadNodes head = new HeadNodes(layers.graph, model);
            int outputs = model.head().outputs();
            layers.graph.output("logits", head.logits(head.features(featureMaps)), FLOAT, ANY, outputs);
            layers.graph.output("maps", head.maps(featureMaps), FLOAT, ANY, outputs, ANY, ANY);
        });
    }

    public Graph encoder(Model model, ActivationRanges ranges) {
        return inBothPrecisions("encoder", ranges, layers -> {
            HeadNodes head = new HeadNodes(layers.graph, model);
            String features = head.features(pictureFeatures(layers));
            layers.graph.output(
                    "logits", head.logits(features), FLOAT, ANY, model.head().outputs());
            layers.graph.output("features", features, FLOAT, ANY, model.head().features(model.network()));
        });
    }

    /** Writes a residual network that classifies a volume. */
    public Graph classifier(String name, Model model, ActivationRanges ranges) {
        return inBothPrecisions(name, ranges, layers -> {
            GraphBuilder graph = layers.graph;
            long[] shape = new long[2 + model.network().dimensions()];
            Arrays.fill(shape, ANY);
            shape[0] = 1;
            shape[1] = model.network().inputChannels();
            String input = graph.input("input", FLOAT, shape);
            String masks = graph.input("masks", FLOAT, ANY, model.head().features(model.network()));
            HeadNodes head = new HeadNodes(graph, model);
            String features = head.features(layers.network(input));
            graph.output("logits", head.logits(graph.node("Mul", List.of(features, masks))), FLOAT, ANY, 2);
        });
    }

    /** Writes a classifier of biomarker logits. */
    public Graph classifier(String name, MonotoneModel model) {
        GraphBuilder graph = new GraphBuilder();
        new MonotoneNodes(graph, model).write();
        files.put(name + ".float.onnx", graph.toBytes());
        return new Graph(name + ".float.onnx", null);
    }

    private static String pictureFeatures(OnnxLayers layers) {
        return layers.network(
                layers.graph.input("input", FLOAT, ANY, layers.model.network().inputChannels(), ANY, ANY));
    }

    private Graph inBothPrecisions(String name, ActivationRanges ranges, Consumer<OnnxLayers> nodes) {
        return new Graph(
                write(name + ".float.onnx", new FloatLayers(ranges.model()), nodes),
                write(name + ".int8.onnx", new Int8Layers(ranges), nodes));
    }

    private String write(String file, OnnxLayers layers, Consumer<OnnxLayers> nodes) {
        nodes.accept(layers);
        files.put(file, layers.graph.toBytes());
        return file;
    }
}
