package org.octgrader.inference;

import ai.onnxruntime.OnnxTensor;
import ai.onnxruntime.OrtEnvironment;
import ai.onnxruntime.OrtException;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.FloatBuffer;
import java.util.List;
import org.octgrader.resampling.ModelInput;
import org.octgrader.scan.GreyImage;

/** Makes input tensors, which the caller closes. Pictures reuse one buffer a thread, so one may be open at a time. */
final class InputTensors {
    private static final ThreadLocal<FloatBuffer> PICTURES = new ThreadLocal<>();

    private InputTensors() {}

    /** Returns [frame, channel, row, column]. */
    static OnnxTensor pictures(ModelInput input, List<GreyImage> frames) {
        GreyImage first = frames.get(0);
        int count = Math.multiplyExact(frames.size() * input.channels(), first.height() * first.width());
        FloatBuffer buffer = PICTURES.get();
        if (buffer == null || buffer.capacity() < count) {
            // ONNX Runtime shares only direct buffers, and reads them in the processor's byte order.
            buffer = ByteBuffer.allocateDirect(Math.multiplyExact(count, Float.BYTES))
                    .order(ByteOrder.nativeOrder())
                    .asFloatBuffer();
            PICTURES.set(buffer);
        }
        buffer.clear();
        for (GreyImage frame : frames) {
            input.normalise(frame, buffer);
        }
        return of(buffer.flip(), frames.size(), input.channels(), first.height(), first.width());
    }

    static OnnxTensor of(FloatBuffer values, long... shape) {
        try {
            return OnnxTensor.createTensor(OrtEnvironment.getEnvironment(), values, shape);
        } catch (OrtException e) {
            throw new IllegalStateException("ONNX Runtime could not make a tensor", e);
        }
    }
}
