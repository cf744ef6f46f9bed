package org.octgrader.host;

import java.util.function.IntConsumer;
import org.jspecify.annotations.Nullable;

/** Hands out the parts of one {@link SharedWork} loop, and keeps the earliest failure. Thread-safe. */
final class SharedLoop {
    private final int parts;
    private IntConsumer part;
    private int next;
    private int running;
    private int failedPart = Integer.MAX_VALUE;
    private @Nullable Throwable failure;

    SharedLoop(int parts, IntConsumer part) {
        this.parts = parts;
        this.part = part;
    }

    /** Runs the next part, and returns whether there was one. */
    boolean runOnePart() {
        int index = take();
        if (index < 0) {
            return false;
        }
        Throwable thrown = null;
        try {
            part.accept(index);
        } catch (Throwable e) {
            thrown = e;
        }
        ended(index, thrown);
        return true;
    }

    /** Runs the parts that are left, waits for those of other threads, and throws the earliest failure. */
    void finish() {
        while (runOnePart()) {
            // The condition does the work.
        }
        Throwable thrown = awaitOthers();
        if (thrown instanceof Error error) {
            throw error;
        } else if (thrown != null) {
            throw thrown instanceof RuntimeException unchecked ? unchecked : new IllegalStateException(thrown);
        }
    }

    private synchronized int take() {
        if (next == parts || failure != null) {
            return -1;
        }
        running++;
        return next++;
    }

    private synchronized void ended(int index, @Nullable Throwable thrown) {
        if (thrown != null && index < failedPart) {
            failedPart = index;
            failure = thrown;
        }
        running--;
        notifyAll();
    }

    private synchronized @Nullable Throwable awaitOthers() {
        boolean interrupted = false;
        while (running > 0) {
            try {
                wait();
            } catch (InterruptedException e) {
                // Leaving now would let the caller free native memory under a running part.
                interrupted = true;
            }
        }
        if (interrupted) {
            Thread.currentThread().interrupt();
        }
        // A helper that is still queued holds this loop, and must not keep a volume in memory through it.
        part = index -> {};
        return failure;
    }
}
