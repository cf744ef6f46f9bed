package org.octgrader.inference;

import java.util.concurrent.atomic.AtomicReference;
import org.octgrader.inference.OnnxRuntime.StopSignal;

/** Stops the work of one call from any thread, whether it is in Java or inside a graph. */
final class Cancellation implements AutoCloseable {
    private final StopSignal signal = new StopSignal();
    private final AtomicReference<RuntimeException> reason = new AtomicReference<>();

    StopSignal signal() {
        return signal;
    }

    /** The first reason that is given is the one that {@link #check} throws. */
    void cancel(RuntimeException why) {
        reason.compareAndSet(null, why);
        signal.raise();
    }

    void check() {
        RuntimeException why = reason.get();
        if (why != null) {
            throw why;
        }
    }

    @Override
    public void close() {
        signal.close();
    }
}
