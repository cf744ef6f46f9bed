package org.octgrader.inference;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalStateException;

import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.function.Function;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;

@Timeout(30)
class SharedWorkTest {
    @Test
    void withBusyWorkersTheCallerDoesEachPartOnce() {
        List<Runnable> queued = new ArrayList<>();
        List<Integer> done = new ArrayList<>();
        SharedWork.map(List.of(1, 2, 3), done::add, queued::add);
        queued.forEach(Runnable::run);
        assertThat(done).containsExactly(1, 2, 3);
    }

    @Test
    void aFailureIsThrownOnlyOnceAWorkersPartHasEnded() {
        CompletableFuture<Void> taken = new CompletableFuture<>();
        AtomicBoolean ended = new AtomicBoolean();
        Function<Boolean, Boolean> work = callers -> {
            if (callers) {
                taken.join();
                throw new IllegalStateException("first");
            }
            taken.complete(null);
            return ended.getAndSet(new CompletableFuture<Boolean>()
                    .completeOnTimeout(true, 50, TimeUnit.MILLISECONDS)
                    .join());
        };
        assertThatIllegalStateException()
                .isThrownBy(() -> SharedWork.map(List.of(true, false), work, part -> new Thread(part).start()))
                .withMessage("first");
        assertThat(ended).isTrue();
    }
}
