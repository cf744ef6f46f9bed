package org.octgrader.inference;

import java.time.Duration;
import java.util.concurrent.CancellationException;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicReference;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;
import org.octgrader.errors.DeadlineExceededException;

/**
 * One call, from when it is accepted until its work has stopped. Completing its future from outside, as cancelling does,
 * stops the work; a call that is still queued is dropped at once. Thread-safe.
 */
final class PendingCall<T> implements Runnable {
    /** Hears exactly once that a call's work has stopped, with its result or else its failure. */
    interface Ending<T> {
        void ended(@Nullable T result, @Nullable Throwable failure, Duration waiting, Duration working);
    }

    private final CompletableFuture<T> outcome = new CompletableFuture<>();
    private final Cancellation cancellation = new Cancellation();
    private final long accepted = System.nanoTime();
    private final Ending<T> ending;

    // Whoever takes the work out, to run it or to drop it, ends the call.
    private final AtomicReference<Function<Cancellation, T>> work;

    PendingCall(Function<Cancellation, T> work, Ending<T> ending) {
        this.work = new AtomicReference<>(work);
        this.ending = ending;
        CompletableFuture<T> unused =
                outcome.whenComplete((result, failure) -> stop(new CancellationException("Grading was cancelled")));
    }

    CompletableFuture<T> outcome() {
        return outcome;
    }

    void stopAfter(Duration deadline) {
        CompletableFuture<Boolean> late = new CompletableFuture<Boolean>()
                .completeOnTimeout(true, TimeUnit.NANOSECONDS.convert(deadline), TimeUnit.NANOSECONDS);
        CompletableFuture<Void> unusedAlarm = late.thenAccept(isLate -> {
            if (isLate) {
                stop(new DeadlineExceededException(deadline));
            }
        });
        // This takes the alarm off the JDK's timer, which would otherwise hold the result until the deadline.
        CompletableFuture<T> unused = outcome.whenComplete((result, failure) -> late.complete(false));
    }

    /** Fails the call at once. Running work stops at its next B-scan, or after the layer that a graph is in. */
    void stop(RuntimeException why) {
        cancellation.cancel(why);
        if (work.getAndSet(null) != null) {
            end(null, why, System.nanoTime());
        }
        outcome.completeExceptionally(why);
    }

    @Override
    public void run() {
        Function<Cancellation, T> taken = work.getAndSet(null);
        if (taken == null) {
            return;
        }
        long started = System.nanoTime();
        T result = null;
        Throwable failure = null;
        try {
            T made = taken.apply(cancellation);
            cancellation.check();
            result = made;
        } catch (Throwable e) {
            failure = e;
        }
        end(result, failure, started);
    }

    private void end(@Nullable T result, @Nullable Throwable failure, long started) {
        try {
            cancellation.close();
            ending.ended(
                    result,
                    failure,
                    Duration.ofNanos(started - accepted),
                    Duration.ofNanos(System.nanoTime() - started));
        } finally {
            if (failure == null) {
                outcome.complete(result);
            } else {
                outcome.completeExceptionally(failure);
            }
        }
    }
}
