package org.octgrader.inference;

import java.util.concurrent.Executor;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.SynchronousQueue;
import java.util.concurrent.ThreadFactory;
import java.util.concurrent.ThreadPoolExecutor;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;
import org.octgrader.host.SharedWork;

/** The threads on which a grader works: a pool of its own, or the executor that it was lent. Thread-safe. */
final class Workers implements Executor {
    /**
     * Completes the futures that callers hold, and so runs their own stages. On a worker, a stage that waits for the grader
     * would deadlock; in the common pool, it would hold up the rest of the program. Its threads end a second after use.
     */
    static final Executor HANDOVER = new ThreadPoolExecutor(
            0, Integer.MAX_VALUE, 1, TimeUnit.SECONDS, new SynchronousQueue<>(), daemons("octgrader-result-"));

    private final int threads;
    private final @Nullable ExecutorService own;
    private final Executor executor;

    Workers(int threads, @Nullable Executor lent) {
        this.threads = threads;
        if (lent == null) {
            own = Executors.newFixedThreadPool(threads, daemons("octgrader-"));
            executor = own;
        } else {
            own = null;
            executor = lent;
        }
    }

    @Override
    public void execute(Runnable task) {
        executor.execute(task);
    }

    /** Runs a task on this thread, with the workers helping in each of its loops. */
    <T> T helping(Runnable checkpoint, Supplier<T> task) {
        return new SharedWork(this, threads, checkpoint).within(task);
    }

    /** Returns whether this thread could be a worker, in which case it must not wait for a task that is queued. */
    boolean mayIncludeThisThread() {
        return own == null || equals(SharedWork.current().helpers());
    }

    /** Ends the threads, unless they were lent. */
    void close() {
        if (own != null) {
            own.shutdown();
        }
    }

    private static ThreadFactory daemons(String prefix) {
        AtomicInteger number = new AtomicInteger();
        return task -> {
            Thread thread = new Thread(task, prefix + number.incrementAndGet());
            thread.setDaemon(true);
            return thread;
        };
    }
}
