package org.octgrader.host;

import java.util.List;
import java.util.concurrent.CancellationException;
import java.util.concurrent.Executor;
import java.util.concurrent.ForkJoinTask;
import java.util.concurrent.RejectedExecutionException;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.concurrent.atomic.AtomicReferenceArray;
import java.util.function.Function;
import java.util.function.IntConsumer;
import java.util.function.Supplier;
import java.util.stream.IntStream;

/**
 * Spreads a loop over threads. The calling thread does every part that no idle helper gets to first, so it never waits for
 * a task that is still queued, and loops can nest without deadlock.
 *
 * <p>A grader runs each call {@link #within} its own helpers, so decoding and drawing that the call reaches stay on the
 * grader's threads. Elsewhere the helpers are the calling thread's fork-join pool, or else the common one. Thread-safe.
 *
 * @param helpers the threads that may take parts
 * @param threads the most threads that work on one loop, the calling one included
 * @param checkpoint run before each part; it stops the loop by throwing
 */
public record SharedWork(Executor helpers, int threads, Runnable checkpoint) {
    private static final ThreadLocal<SharedWork> CURRENT = new ThreadLocal<>();

    /** Returns what loops on this thread use. */
    public static SharedWork current() {
        SharedWork current = CURRENT.get();
        return current != null
                ? current
                : new SharedWork(SharedWork::fork, Runtime.getRuntime().availableProcessors(), () -> {});
    }

    /** Runs a task on this thread, with these helpers for every loop inside it. */
    public <T> T within(Supplier<T> task) {
        SharedWork outer = CURRENT.get();
        CURRENT.set(this);
        try {
            return task.get();
        } finally {
            CURRENT.set(outer);
        }
    }

    /** Returns the result for each item, in order. It ends and fails as {@link #forEach} does. */
    public static <T, R> List<R> map(List<T> items, Function<T, R> work) {
        AtomicReferenceArray<R> results = new AtomicReferenceArray<>(items.size());
        forEach(items.size(), items.size(), index -> results.set(index, work.apply(items.get(index))));
        return IntStream.range(0, items.size()).mapToObj(results::get).toList();
    }

    /**
     * Runs the parts numbered from 0. After a failure no new part starts, and the earliest part's failure is thrown. It
     * returns or throws only when every part has ended, so that the caller may then free what the parts use.
     *
     * @param mostThreads a limit of this loop's own, for parts that need much memory
     * @throws CancellationException if the calling thread is interrupted
     */
    public static void forEach(int parts, int mostThreads, IntConsumer part) {
        SharedWork shared = current();
        Thread caller = Thread.currentThread();
        SharedLoop loop = new SharedLoop(parts, index -> {
            if (caller.isInterrupted()) {
                throw new CancellationException("Interrupted");
            }
            shared.checkpoint.run();
            part.accept(index);
        });
        try {
            for (int i = 1; i < Math.min(Math.min(parts, mostThreads), shared.threads); i++) {
                shared.askForHelp(loop);
            }
        } finally {
            loop.finish();
        }
    }

    /** A helper does one part and then queues again, so that a long loop does not hold up other calls. */
    private void askForHelp(SharedLoop loop) {
        try {
            Thread asking = Thread.currentThread();
            AtomicBoolean queued = new AtomicBoolean();
            helpers.execute(() -> {
                // Some executors run a task on the thread that hands it in, which is busy already.
                boolean idle = queued.get() || !Thread.currentThread().equals(asking);
                if (idle && within(loop::runOnePart)) {
                    askForHelp(loop);
                }
            });
            queued.set(true);
        } catch (RejectedExecutionException e) {
            // A full executor only leaves more for the loop's own thread to do.
        }
    }

    private static void fork(Runnable task) {
        ForkJoinTask<?> unused = ForkJoinTask.adapt(task).fork();
    }
}
