package org.octgrader.host;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalStateException;

import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.Executor;
import java.util.concurrent.RejectedExecutionException;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.function.Function;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;

@Timeout(30)
class SharedWorkTest {
    @Test
    void withBusyHelpersTheCallerDoesEachPartOnce() {
        List<Runnable> queued = new ArrayList<>();
        List<Integer> done = new ArrayList<>();
        map(List.of(1, 2, 3), done::add, queued::add);
        assertThat(queued).hasSize(1);
        queued.forEach(Runnable::run);
        assertThat(done).containsExactly(1, 2, 3);
    }

    @Test
    void aFullOrDirectExecutorCostsNoPart() {
        Executor full = task -> {
            throw new RejectedExecutionException();
        };
        assertThat(map(List.of(1, 2, 3), number -> 2 * number, full)).containsExactly(2, 4, 6);
        assertThat(map(Collections.nCopies(100_000, 1), number -> 2 * number, Runnable::run))
                .containsOnly(2);
    }

    @Test
    void theEarliestFailureIsThrownOnlyOnceEveryPartHasEnded() {
        CompletableFuture<Void> failed = new CompletableFuture<>();
        AtomicBoolean ended = new AtomicBoolean();
        Function<String, String> work = name -> {
            if (name.equals("first")) {
                failed.thenCompose(none -> new CompletableFuture<>().completeOnTimeout(1, 50, TimeUnit.MILLISECONDS))
                        .join();
                ended.set(true);
            }
            failed.complete(null);
            throw new IllegalStateException(name);
        };
        assertThatIllegalStateException()
                .isThrownBy(() -> map(List.of("first", "second"), work, part -> new Thread(part).start()))
                .withMessage("first");
        assertThat(ended).isTrue();
    }

    private static <T, R> List<R> map(List<T> items, Function<T, R> work, Executor helpers) {
        return new SharedWork(helpers, 2, () -> {}).within(() -> SharedWork.map(items, work));
    }
}
