package org.octgrader.inference;

import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionException;
import java.util.concurrent.Executor;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.function.Function;
import java.util.function.Supplier;

/**
 * Work that the calling thread does itself, except for the parts that an idle worker gets to first. So a lone B-scan uses
 * every core, each B-scan of a volume stays in one core's cache, and a worker never waits for a task that is still queued.
 */
final class SharedWork {
    private SharedWork() {}

    /** Returns or throws only when every part has ended, so that the caller may then free what the parts use. */
    static <T, R> List<R> map(List<T> items, Function<T, R> work, Executor workers) {
        List<Part<R>> parts =
                items.stream().map(item -> new Part<R>(() -> work.apply(item))).toList();
        parts.stream().skip(1).forEach(workers::execute);
        parts.forEach(Part::run);
        try {
            CompletableFuture.allOf(parts.stream().map(part -> part.result).toArray(CompletableFuture<?>[]::new))
                    .join();
        } catch (CompletionException e) {
            throw Workers.failureIn(e);
        }
        return parts.stream().map(part -> part.result.join()).toList();
    }

    private static final class Part<R> implements Runnable {
        private final Supplier<R> work;
        private final AtomicBoolean taken = new AtomicBoolean();
        private final CompletableFuture<R> result = new CompletableFuture<>();

        Part(Supplier<R> work) {
            this.work = work;
        }

        @Override
        public void run() {
            if (!taken.getAndSet(true)) {
                CompletableFuture<R> unused = result.completeAsync(work, Runnable::run);
            }
        }
    }
}
