package org.octgrader.inference;

import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.FloatBuffer;
import java.util.List;
import org.octgrader.inference.OnnxRuntime.Tensor;
import org.octgrader.resampling.ModelInput;
import org.octgrader.scan.GreyImage;

/** Turns frames into a network's input. Each thread reuses one buffer, so it may have one such tensor open at a time. */
final class PictureTensors {
    private static final ThreadLocal<FloatBuffer> BUFFER = new ThreadLocal<>();

    private PictureTensors() {}

    /** Returns [frame, channel, row, column], which the caller closes. */
    static Tensor of(ModelInput input, List<GreyImage> frames) {
        GreyImage first = frames.get(0);
        int count = Math.multiplyExact(frames.size() * input.channels(), first.height() * first.width());
        FloatBuffer buffer = BUFFER.get();
        if (buffer == null || buffer.capacity() < count) {
            buffer = ByteBuffer.allocateDirect(Math.multiplyExact(count, Float.BYTES))
                    .order(ByteOrder.nativeOrder())
                    .asFloatBuffer();
            BUFFER.set(buffer);
        }
        buffer.clear();
        for (GreyImage frame : frames) {
            input.normalise(frame, buffer);
        }
        return Tensor.of(buffer.flip(), frames.size(), input.channels(), first.height(), first.width());
    }
}
