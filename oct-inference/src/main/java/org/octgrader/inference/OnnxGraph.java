package org.octgrader.inference;

import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.octgrader.bundle.Bundle;
import org.octgrader.errors.MalformedInputException;
import org.octgrader.inference.OnnxRuntime.Outputs;
import org.octgrader.inference.OnnxRuntime.Refusal;
import org.octgrader.inference.OnnxRuntime.Session;
import org.octgrader.inference.OnnxRuntime.Tensor;

/**
 * One open graph of a bundle. On the processor its faults are reported as the bundle's, and on a GPU as the device's; see
 * {@link EngineChoice} for how the two are told apart. Thread-safe until it is closed.
 */
final class OnnxGraph implements AutoCloseable {
    static final String LOGITS = "logits";

    private final String source;
    private final String file;
    private final Device device;
    private final Session session;
    private final Map<String, long[]> inputs;
    private final List<String> outputs;

    OnnxGraph(Bundle bundle, String file, Device device) {
        source = bundle.source();
        this.file = file;
        this.device = device;
        try {
            session = new Session(bundle.file(file), device);
        } catch (Refusal e) {
            throw device.isCuda()
                    ? DeviceUnavailableException.refused(device, e)
                    : new MalformedInputException(
                            source,
                            file + " is not a usable ONNX graph (" + e.getMessage() + ")",
                            "Export it again",
                            e);
        }
        inputs = session.inputs();
        outputs = session.outputs();
    }

    /** Returns the name of the first input. */
    String input() {
        if (inputs.isEmpty()) {
            throw contradiction("has no input");
        }
        return inputs.keySet().iterator().next();
    }

    /** Returns an input's size along an axis, or -1 where any size will do. */
    long inputSize(String name, int axis) {
        long[] shape = inputs.get(name);
        if (shape == null || shape.length <= axis) {
            throw contradiction("has no input " + name + " with " + (axis + 1) + " axes");
        }
        return shape[axis];
    }

    boolean hasOutput(String name) {
        return outputs.contains(name);
    }

    /** Returns the output of that name if there is one, or else the first, since a plain export names none. */
    String outputOrFirst(String name) {
        return hasOutput(name) ? name : outputs.get(0);
    }

    /** The caller closes the result. */
    Outputs run(Map<String, Tensor> feeds, Set<String> wanted, Cancellation cancellation) {
        try {
            return session.run(feeds, wanted, cancellation.signal());
        } catch (Refusal e) {
            cancellation.check();
            throw device.isCuda()
                    ? DeviceUnavailableException.refused(device, e)
                    : contradiction("does not run as its manifest says (" + e.getMessage() + ")");
        }
    }

    Tensor tensor(Outputs result, String output) {
        return result.tensor(output).orElseThrow(() -> contradiction("gives no tensor " + output));
    }

    /** Returns a float output, whose shape must start with the given sizes. */
    Values values(Outputs result, String output, int rank, long... leadingSizes) {
        Tensor tensor = tensor(result, output);
        Values values = tensor.floats()
                .orElseThrow(() -> contradiction("gives " + output + " of " + tensor.type() + " and not FLOAT"));
        long[] shape = values.shape();
        if (shape.length != rank
                || values.numbers().length == 0
                || !Arrays.equals(leadingSizes, Arrays.copyOf(shape, leadingSizes.length))) {
            throw contradiction("gives " + output + " of FLOAT " + Arrays.toString(shape)
                    + " where its manifest needs FLOAT " + Arrays.toString(leadingSizes));
        }
        for (float value : values.numbers()) {
            if (!Float.isFinite(value)) {
                throw contradiction("gives " + output + " that are not numbers");
            }
        }
        return values;
    }

    MalformedInputException contradiction(String problem) {
        return new MalformedInputException(
                source, file + " " + problem, "Correct the manifest or export the graph again");
    }

    @Override
    public void close() {
        session.close();
    }
}
