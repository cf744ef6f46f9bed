package org.octgrader.inference;

import ai.onnxruntime.NodeInfo;
import ai.onnxruntime.OnnxJavaType;
import ai.onnxruntime.OnnxTensor;
import ai.onnxruntime.OrtEnvironment;
import ai.onnxruntime.OrtException;
import ai.onnxruntime.OrtLoggingLevel;
import ai.onnxruntime.OrtProvider;
import ai.onnxruntime.OrtSession;
import ai.onnxruntime.TensorInfo;
import ai.onnxruntime.providers.OrtCUDAProviderOptions;
import java.nio.FloatBuffer;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import org.octgrader.host.NativeFolder;

/** All that we use of ONNX Runtime, and the only class that names its types. It knows nothing of bundles or scans. */
final class OnnxRuntime {
    private OnnxRuntime() {}

    /** The runtime refused a graph or a run. The caller knows whose fault that is. */
    static final class Refusal extends Exception {
        private static final long serialVersionUID = 1L;

        private Refusal(OrtException cause) {
            super(cause.getMessage(), cause);
        }
    }

    /**
     * Loads the native library, if that is still to do, and returns its version.
     *
     * @throws org.octgrader.errors.LibraryUnavailableException if it does not load
     */
    static String load() {
        try {
            // The environment belongs to the JVM, and the host may be using it, so it is never closed.
            OrtEnvironment environment = OrtEnvironment.getEnvironment();
            environment.setTelemetry(false);
            return environment.getVersion();
        } catch (LinkageError e) {
            throw NativeFolder.TEMPORARY.explain("ONNX Runtime", "com.microsoft.onnxruntime:onnxruntime", e);
        } catch (OrtException e) {
            throw broken("turn off its telemetry", e);
        }
    }

    static boolean hasCuda() {
        load();
        return OrtEnvironment.getAvailableProviders().contains(OrtProvider.CUDA);
    }

    /** An open graph. Thread-safe until it is closed. */
    static final class Session implements AutoCloseable {
        private final OrtSession session;

        Session(byte[] graph, Device device) throws Refusal {
            load();
            try (OrtSession.SessionOptions options = new OrtSession.SessionOptions()) {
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
                session = OrtEnvironment.getEnvironment().createSession(graph, options);
            } catch (OrtException e) {
                throw new Refusal(e);
            }
        }

        /** Returns each input's shape, in the graph's order, with -1 where any size will do. */
        Map<String, long[]> inputs() {
            Map<String, long[]> shapes = new LinkedHashMap<>();
            try {
                for (NodeInfo input : session.getInputInfo().values()) {
                    shapes.put(input.getName(), input.getInfo() instanceof TensorInfo t ? t.getShape() : new long[0]);
                }
            } catch (OrtException e) {
                throw broken("list a graph's inputs", e);
            }
            return shapes;
        }

        List<String> outputs() {
            return List.copyOf(session.getOutputNames());
        }

        /** The caller closes what is returned. */
        Outputs run(Map<String, Tensor> inputs, Set<String> outputs, StopSignal stop) throws Refusal {
            Map<String, OnnxTensor> feeds = new HashMap<>();
            inputs.forEach((name, input) -> feeds.put(name, input.tensor));
            try {
                return new Outputs(session.run(feeds, outputs, stop.options));
            } catch (OrtException e) {
                throw new Refusal(e);
            }
        }

        @Override
        public void close() {
            try {
                session.close();
            } catch (OrtException e) {
                throw broken("close a session", e);
            }
        }
    }

    /** Numbers in native memory. Several threads may read them until they are closed. */
    static final class Tensor implements AutoCloseable {
        private final OnnxTensor tensor;

        private Tensor(OnnxTensor tensor) {
            this.tensor = tensor;
        }

        /** A direct buffer is shared, and must be in the processor's byte order; any other is copied. */
        static Tensor of(FloatBuffer values, long... shape) {
            try {
                return new Tensor(OnnxTensor.createTensor(OrtEnvironment.getEnvironment(), values, shape));
            } catch (OrtException e) {
                throw broken("make a tensor", e);
            }
        }

        /** Returns a copy of the numbers, unless they are not floats. */
        Optional<Values> floats() {
            TensorInfo info = tensor.getInfo();
            if (info.type != OnnxJavaType.FLOAT) {
                return Optional.empty();
            }
            float[] numbers = new float[(int) info.getNumElements()];
            if (numbers.length > 0) {
                tensor.getFloatBuffer().get(numbers);
            }
            return Optional.of(new Values(numbers, info.getShape()));
        }

        String type() {
            return tensor.getInfo().type.name();
        }

        @Override
        public void close() {
            tensor.close();
        }
    }

    /** What one run gave. Closing it closes its tensors. */
    static final class Outputs implements AutoCloseable {
        private final OrtSession.Result result;

        private Outputs(OrtSession.Result result) {
            this.result = result;
        }

        Optional<Tensor> tensor(String name) {
            return result.get(name).orElse(null) instanceof OnnxTensor tensor
                    ? Optional.of(new Tensor(tensor))
                    : Optional.empty();
        }

        @Override
        public void close() {
            result.close();
        }
    }

    /** Stops the runs that were given it. The runtime ignores interrupts, but checks this between nodes. */
    static final class StopSignal implements AutoCloseable {
        private final OrtSession.RunOptions options;
        private boolean closed;

        StopSignal() {
            try {
                options = new OrtSession.RunOptions();
                options.setLogLevel(OrtLoggingLevel.ORT_LOGGING_LEVEL_FATAL);
            } catch (OrtException e) {
                throw broken("start a run", e);
            }
        }

        /** May be called from any thread, also after closing. */
        synchronized void raise() {
            try {
                if (!closed) {
                    options.setTerminate(true);
                }
            } catch (OrtException e) {
                throw broken("stop a run", e);
            }
        }

        @Override
        public synchronized void close() {
            closed = true;
            options.close();
        }
    }

    private static IllegalStateException broken(String action, OrtException cause) {
        return new IllegalStateException("ONNX Runtime could not " + action, cause);
    }
}
