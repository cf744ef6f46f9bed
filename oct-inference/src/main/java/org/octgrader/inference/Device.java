package org.octgrader.inference;

import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** Where the models run. CUDA needs the onnxruntime_gpu artifact in place of onnxruntime. Immutable. */
public final class Device {
    private static final Device CPU = new Device(-1, false);

    private final int gpu;
    private final boolean fallsBack;

    private Device(int gpu, boolean fallsBack) {
        this.gpu = gpu;
        this.fallsBack = fallsBack;
    }

    /** Returns the processor. */
    public static Device cpu() {
        return CPU;
    }

    /** Returns an NVIDIA GPU, numbered from 0. Building a grader fails if it cannot be used. */
    public static Device cuda(int gpu) {
        return new Device(checked(gpu), false);
    }

    /** Returns an NVIDIA GPU if it can be used; otherwise the grader logs why not and uses the processor. */
    public static Device preferCuda(int gpu) {
        return new Device(checked(gpu), true);
    }

    boolean isCuda() {
        return gpu >= 0;
    }

    int gpu() {
        return gpu;
    }

    boolean fallsBack() {
        return fallsBack;
    }

    @Override
    public boolean equals(@Nullable Object other) {
        return other instanceof Device device && gpu == device.gpu && fallsBack == device.fallsBack;
    }

    @Override
    public int hashCode() {
        return Objects.hash(gpu, fallsBack);
    }

    @Override
    public String toString() {
        return isCuda() ? "cuda:" + gpu : "cpu";
    }

    private static int checked(int gpu) {
        if (gpu < 0) {
            throw new IllegalArgumentException("GPUs are numbered from 0, not " + gpu);
        }
        return gpu;
    }
}
