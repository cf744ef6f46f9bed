package org.octgrader.inference;

import ai.onnxruntime.OrtException;
import ai.onnxruntime.OrtLoggingLevel;
import ai.onnxruntime.OrtSession;
import java.util.concurrent.CancellationException;

/** Stops the graphs of one call from any thread. ONNX Runtime ignores interrupts, but checks this between nodes. */
final class Cancellation implements AutoCloseable {
    private final OrtSession.RunOptions options;
    private volatile boolean cancelled;
    private boolean closed;

    Cancellation() {
        try {
            options = new OrtSession.RunOptions();
            options.setLogLevel(OrtLoggingLevel.ORT_LOGGING_LEVEL_FATAL);
        } catch (OrtException e) {
            throw new IllegalStateException("ONNX Runtime could not start a run", e);
        }
    }

    OrtSession.RunOptions options() {
        return options;
    }

    synchronized void cancel() {
        cancelled = true;
        try {
            if (!closed) {
                options.setTerminate(true);
            }
        } catch (OrtException e) {
            throw new IllegalStateException("ONNX Runtime could not stop a run", e);
        }
    }

    void check() {
        if (cancelled) {
            throw new CancellationException("Grading was cancelled");
        }
    }

    @Override
    public synchronized void close() {
        closed = true;
        options.close();
    }
}
