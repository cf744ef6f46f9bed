package org.octgrader.inference;

import java.util.concurrent.CompletableFuture;
import java.util.concurrent.Executor;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.BiFunction;

/** The threads that run every graph, and the count of calls that closing must wait for. Thread-safe. */
final class Workers implements Executor {
    private final ExecutorService pool;
    private int calls;
    private boolean closed;

    Workers(int threads) {
        AtomicInteger number = new AtomicInteger();
        pool = Executors.newFixedThreadPool(threads, task -> {
            Thread thread = new Thread(task, "octgrader-" + number.incrementAndGet());
            thread.setDaemon(true);
            return thread;
        });
    }

    @Override
    public void execute(Runnable task) {
        pool.execute(task);
    }

    /**
     * Starts a call, whose future must not complete before all its tasks have ended. Cancelling the future that is
     * returned stops those tasks.
     */
    <T> CompletableFuture<T> start(BiFunction<Executor, Cancellation, CompletableFuture<T>> call) {
        Cancellation cancellation = new Cancellation();
        synchronized (this) {
            if (closed) {
                cancellation.close();
                throw new IllegalStateException("The grader is closed");
            }
            calls++;
        }
        CompletableFuture<T> outcome = CompletableFuture.completedFuture(pool)
                .thenCompose(executor -> call.apply(executor, cancellation))
                .whenComplete((result, failure) -> {
                    cancellation.close();
                    ended();
                })
                .copy();
        CompletableFuture<T> unused = outcome.whenComplete((result, failure) -> cancellation.cancel());
        return outcome;
    }

    /** Refuses new calls, waits for the running ones, and then releases what they were using, once. */
    synchronized void close(Runnable release) {
        closed = true;
        boolean interrupted = false;
        while (calls > 0) {
            try {
                wait();
            } catch (InterruptedException e) {
                // Leaving now would leak the sessions, and closing them under a running graph would crash the JVM.
                interrupted = true;
            }
        }
        if (!pool.isShutdown()) {
            pool.shutdown();
            release.run();
        }
        if (interrupted) {
            Thread.currentThread().interrupt();
        }
    }

    /** Returns what a task threw, out of the wrapper that its future put round it; an error is thrown at once. */
    static RuntimeException failureIn(Exception wrapper) {
        if (wrapper.getCause() instanceof Error error) {
            throw error;
        }
        return wrapper.getCause() instanceof RuntimeException failure ? failure : new IllegalStateException(wrapper);
    }

    private synchronized void ended() {
        calls--;
        notifyAll();
    }
}
