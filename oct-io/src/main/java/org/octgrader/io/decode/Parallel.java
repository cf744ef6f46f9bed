package org.octgrader.io.decode;

import java.util.Map;
import java.util.TreeMap;
import java.util.concurrent.CancellationException;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.IntConsumer;
import java.util.stream.IntStream;

/** Spreads the frames of a series over the calling thread and its fork-join pool, or else the common one. */
final class Parallel {
    // Each worker holds the working memory of one frame, which must stay small beside the volume.
    private static final int FRAMES_PER_WORKER = 12;

    private Parallel() {}

    /** Runs every task and waits for all. After a failure no new task starts, and the earliest failure is thrown. */
    static void run(int tasks, IntConsumer task) {
        int workers = Math.min(
                Runtime.getRuntime().availableProcessors(), 1 + (tasks + FRAMES_PER_WORKER - 3) / FRAMES_PER_WORKER);
        Thread caller = Thread.currentThread();
        AtomicInteger next = new AtomicInteger();
        Map<Integer, RuntimeException> failures = new ConcurrentHashMap<>();
        IntConsumer work = worker -> {
            int index;
            while (failures.isEmpty() && (index = next.getAndIncrement()) < tasks) {
                try {
                    if (caller.isInterrupted()) {
                        throw new CancellationException("Interrupted while decoding a scan");
                    }
                    task.accept(index);
                } catch (RuntimeException e) {
                    failures.put(index, e);
                }
            }
        };
        // A lone B-scan need not wait for the pool to be set up.
        if (workers == 1) {
            work.accept(0);
        } else {
            IntStream.range(0, workers).parallel().forEach(work);
        }
        if (!failures.isEmpty()) {
            throw new TreeMap<>(failures).firstEntry().getValue();
        }
    }
}
