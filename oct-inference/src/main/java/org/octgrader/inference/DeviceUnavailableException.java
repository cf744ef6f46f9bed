package org.octgrader.inference;

import org.jspecify.annotations.Nullable;

/** CUDA was asked for and cannot be used. The message says what is missing. */
public final class DeviceUnavailableException extends RuntimeException {
    private static final long serialVersionUID = 1L;

    DeviceUnavailableException(Device device, String missing, @Nullable Throwable cause) {
        super(device + " cannot be used: " + missing.replaceAll("\\s+", " "), cause);
    }
}
