package org.octgrader.inference;

import ai.onnxruntime.OrtEnvironment;
import ai.onnxruntime.OrtException;
import ai.onnxruntime.OrtLoggingLevel;
import ai.onnxruntime.OrtProvider;
import ai.onnxruntime.OrtSession;
import ai.onnxruntime.providers.OrtCUDAProviderOptions;
import java.util.Map;
import java.util.Objects;
import java.util.Queue;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ConcurrentLinkedQueue;
import org.octgrader.bundle.Bundle;
import org.octgrader.bundle.Graph;
import org.octgrader.errors.MalformedInputException;

/** Opens a bundle's graphs in one precision on one device, and closes them together. Thread-safe until then. */
final class Sessions implements AutoCloseable {
    private final Bundle bundle;
    private final Precision precision;
    private final Device device;
    private final Queue<OrtSession> open = new ConcurrentLinkedQueue<>();
    private final Map<Graph, OnnxGraph> graphs = new ConcurrentHashMap<>();

    Sessions(Bundle bundle, Precision precision, Device device) {
        this.bundle = bundle;
        this.precision = precision;
        this.device = device;
    }

    /** The environment belongs to the JVM, and the host may be using it, so it is never closed. */
    static OrtEnvironment environment() {
        OrtEnvironment environment = OrtEnvironment.getEnvironment();
        try {
            environment.setTelemetry(false);
        } catch (OrtException e) {
            throw new IllegalStateException("ONNX Runtime's telemetry cannot be turned off", e);
        }
        return environment;
    }

    /** Throws {@link DeviceUnavailableException} unless graphs could be put on the device. */
    static void check(Device device) {
        environment();
        options(device).close();
    }

    /** Returns a graph that has been opened. */
    OnnxGraph get(Graph graph) {
        return Objects.requireNonNull(graphs.get(graph));
    }

    OnnxGraph open(Graph graph) {
        String file = precision == Precision.INT8 && graph.int8File() != null ? graph.int8File() : graph.floatFile();
        OrtEnvironment environment = environment();
        try (OrtSession.SessionOptions options = options(device)) {
            OrtSession session = environment.createSession(bundle.file(file), options);
            open.add(session);
            graphs.put(graph, new OnnxGraph(bundle.source(), file, session));
            return get(graph);
        } catch (OrtException e) {
            if (device.isCuda() && String.valueOf(e.getMessage()).contains("CUDA")) {
                throw unavailable(device, e);
            }
            throw new MalformedInputException(
                    bundle.source(),
                    file + " is not a usable ONNX graph (" + e.getMessage() + ")",
                    "Export it again",
                    e);
        }
    }

    @Override
    public void close() {
        try {
            while (!open.isEmpty()) {
                open.remove().close();
            }
        } catch (OrtException e) {
            throw new IllegalStateException("ONNX Runtime could not close a session", e);
        }
    }

    private static OrtSession.SessionOptions options(Device device) {
        if (device.isCuda() && !OrtEnvironment.getAvailableProviders().contains(OrtProvider.CUDA)) {
            throw new DeviceUnavailableException(
                    device, "this ONNX Runtime has no CUDA provider. Replace onnxruntime with onnxruntime_gpu.", null);
        }
        OrtSession.SessionOptions options = new OrtSession.SessionOptions();
        try {
            // B-scans run side by side on our own workers, which scales better than splitting each convolution.
            options.setIntraOpNumThreads(1);
            options.setInterOpNumThreads(1);
            // No such folder exists. Otherwise weights would load from the working directory, past the digests.
            options.addConfigEntry(
                    "session.model_external_initializers_file_folder_path", "weights-belong-inside-the-graph");
            // Faults reach the caller as exceptions, so they need not reach standard error as well.
            options.setSessionLogLevel(OrtLoggingLevel.ORT_LOGGING_LEVEL_FATAL);
            if (device.isCuda()) {
                try (OrtCUDAProviderOptions cuda = new OrtCUDAProviderOptions(device.gpu())) {
                    cuda.add("use_tf32", "0");
                    options.addCUDA(cuda);
                }
            }
            return options;
        } catch (OrtException e) {
            options.close();
            throw unavailable(device, e);
        }
    }

    private static DeviceUnavailableException unavailable(Device device, OrtException cause) {
        // The name of a missing library comes last, after lines of the runtime's own source.
        String detail = String.valueOf(cause.getMessage())
                .replaceFirst("(?s).*with error: ", "")
                .strip()
                .replace('\n', ' ');
        return new DeviceUnavailableException(
                device, "it needs an NVIDIA GPU with its driver, CUDA 12 and cuDNN 9 (" + detail + ").", cause);
    }
}
