package org.octgrader.inference;

import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.concurrent.ConcurrentHashMap;
import org.octgrader.bundle.Bundle;
import org.octgrader.bundle.Graph;
import org.octgrader.host.SharedWork;

/** Graphs that are opened side by side, and closed together. Thread-safe until then. */
final class Sessions implements AutoCloseable {
    private final Map<Graph, OnnxGraph> open = new ConcurrentHashMap<>();

    /** If one of the graphs fails to open, the caller must still close the rest. */
    void open(Bundle bundle, List<Graph> graphs, Precision precision, Device device) {
        if (device.isCuda() && !OnnxRuntime.hasCuda()) {
            throw new DeviceUnavailableException(
                    device, "this ONNX Runtime has no CUDA provider. Replace onnxruntime with onnxruntime_gpu.", null);
        }
        SharedWork.forEach(graphs.size(), graphs.size(), index -> {
            Graph graph = graphs.get(index);
            String file =
                    precision == Precision.INT8 && graph.int8File() != null ? graph.int8File() : graph.floatFile();
            open.put(graph, new OnnxGraph(bundle, file, device));
        });
    }

    /** Returns a graph that has been opened. */
    OnnxGraph get(Graph graph) {
        return Objects.requireNonNull(open.get(graph));
    }

    @Override
    public void close() {
        open.values().forEach(OnnxGraph::close);
        open.clear();
    }
}
