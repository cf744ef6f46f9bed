package org.octgrader.inference;

import ai.onnxruntime.NodeInfo;
import ai.onnxruntime.OnnxJavaType;
import ai.onnxruntime.OnnxTensor;
import ai.onnxruntime.OrtException;
import ai.onnxruntime.OrtSession;
import ai.onnxruntime.TensorInfo;
import java.util.Arrays;
import java.util.Map;
import java.util.Set;
import org.octgrader.errors.MalformedInputException;

/** One open graph, whose faults are reported as the bundle's. Thread-safe. */
final class OnnxGraph {
    static final String LOGITS = "logits";

    private final String source;
    private final String file;
    private final OrtSession session;
    private final Map<String, NodeInfo> inputs;
    private final String input;

    OnnxGraph(String source, String file, OrtSession session) throws OrtException {
        this.source = source;
        this.file = file;
        this.session = session;
        inputs = session.getInputInfo();
        input = session.getInputNames().stream().findFirst().orElseThrow(() -> contradiction("has no input"));
    }

    /** Returns the name of the first input. */
    String input() {
        return input;
    }

    /** Returns an input's size along an axis, or -1 where any size will do. */
    long inputSize(String name, int axis) {
        if (inputs.get(name) == null
                || !(inputs.get(name).getInfo() instanceof TensorInfo tensor)
                || tensor.getShape().length <= axis) {
            throw contradiction("has no input " + name + " with " + (axis + 1) + " axes");
        }
        return tensor.getShape()[axis];
    }

    boolean hasOutput(String name) {
        return session.getOutputNames().contains(name);
    }

    /** Returns the output of that name if there is one, or else the first, since a plain export names none. */
    String outputOrFirst(String name) {
        return hasOutput(name) ? name : session.getOutputNames().iterator().next();
    }

    /** The caller closes the result. */
    OrtSession.Result run(Map<String, OnnxTensor> feeds, Set<String> outputs, Cancellation cancellation) {
        try {
            return session.run(feeds, outputs, cancellation.options());
        } catch (OrtException e) {
            cancellation.check();
            throw contradiction("does not run as its manifest says (" + e.getMessage() + ")");
        }
    }

    OnnxTensor tensor(OrtSession.Result result, String output) {
        if (result.get(output).orElse(null) instanceof OnnxTensor tensor) {
            return tensor;
        }
        throw contradiction("gives no tensor " + output);
    }

    /** Returns a float output, whose shape must start with the given sizes. */
    Values values(OrtSession.Result result, String output, int rank, long... leadingSizes) {
        OnnxTensor tensor = tensor(result, output);
        long[] shape = tensor.getInfo().getShape();
        if (tensor.getInfo().type != OnnxJavaType.FLOAT
                || shape.length != rank
                || tensor.getInfo().getNumElements() == 0
                || !Arrays.equals(leadingSizes, Arrays.copyOf(shape, leadingSizes.length))) {
            throw contradiction("gives " + output + " of " + tensor.getInfo().type + " " + Arrays.toString(shape)
                    + " where its manifest needs FLOAT " + Arrays.toString(leadingSizes));
        }
        float[] values = new float[(int) tensor.getInfo().getNumElements()];
        tensor.getFloatBuffer().get(values);
        for (float value : values) {
            if (!Float.isFinite(value)) {
                throw contradiction("gives " + output + " that are not numbers");
            }
        }
        return new Values(values, shape);
    }

    MalformedInputException contradiction(String problem) {
        return new MalformedInputException(
                source, file + " " + problem, "Correct the manifest or export the graph again");
    }
}
