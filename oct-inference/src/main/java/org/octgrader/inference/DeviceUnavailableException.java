package org.octgrader.inference;

import org.jspecify.annotations.Nullable;

/** CUDA was asked for and cannot be used. The message says what is missing. */
public final class DeviceUnavailableException extends RuntimeException {
    private static final long serialVersionUID = 1L;

    DeviceUnavailableException(Device device, String missing, @Nullable Throwable cause) {
        super(device + " cannot be used: " + missing.replaceAll("\\s+", " "), cause);
    }

    /** Returns the error for a graph that did not open or run on a GPU. */
    static DeviceUnavailableException refused(Device device, Exception cause) {
        // The name of a missing library comes last, after lines of the runtime's own source.
        String detail = String.valueOf(cause.getMessage())
                .replaceFirst("(?s).*with error: ", "")
                .strip();
        return new DeviceUnavailableException(
                device,
                "it needs an NVIDIA GPU with free memory and its driver, CUDA 12 and cuDNN 9 (" + detail + ").",
                cause);
    }
}
