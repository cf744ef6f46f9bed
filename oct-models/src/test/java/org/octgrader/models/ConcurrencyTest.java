package org.octgrader.models;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalStateException;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.concurrent.Callable;
import java.util.concurrent.CancellationException;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.stream.IntStream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.octgrader.grading.Biomarker;
import org.octgrader.inference.OctGrader;
import org.octgrader.result.Grading;
import org.octgrader.scan.OctVolume;
import org.octgrader.synthetic.SyntheticRetina;

@Timeout(120)
class ConcurrencyTest {
    private static final OctVolume SMALL = SyntheticRetina.of(1, Biomarker.IRC).volume(3);
    private static final OctVolume ENDLESS =
            OctVolume.of(Collections.nCopies(5000, SMALL.bScans().get(1)));

    private final OctGrader grader = OctGrader.builder().threads(3).build();

    @AfterEach
    void close() {
        grader.close();
    }

    @Test
    void sixteenCallersGetWhatOneWould() throws Exception {
        List<OctVolume> volumes = IntStream.range(0, 16)
                .mapToObj(seed -> SyntheticRetina.of(seed, Biomarker.DRUSEN).volume(3))
                .toList();
        List<Grading> expected = volumes.stream().map(grader::grade).toList();
        ExecutorService callers = Executors.newFixedThreadPool(16);
        List<Future<Grading>> results = callers.invokeAll(volumes.stream()
                .<Callable<Grading>>map(volume -> () -> grader.grade(volume))
                .toList());
        callers.shutdown();
        for (int i = 0; i < results.size(); i++) {
            assertThat(results.get(i).get()).isEqualTo(expected.get(i));
        }
    }

    @Test
    void closingWaitsForRunningCallsAndThenRefusesNewOnes() {
        List<Integer> progress = new ArrayList<>();
        CompletableFuture<Grading> running = grader.gradeAsync(SMALL, (done, total) -> progress.add(done));
        grader.close();
        assertThat(progress).containsExactly(1, 2, 3);
        assertThat(running.join().biomarkers().gradableCount()).isEqualTo(3);
        assertThatIllegalStateException().isThrownBy(() -> grader.grade(SMALL)).withMessageContaining("closed");
    }

    @Test
    void cancellingTheFutureStopsTheWork() throws InterruptedException {
        AtomicInteger graded = new AtomicInteger();
        CountDownLatch started = new CountDownLatch(1);
        CompletableFuture<Grading> running = grader.gradeAsync(ENDLESS, (done, total) -> {
            graded.set(done);
            started.countDown();
        });
        started.await();
        running.cancel(true);
        assertThat(grader.grade(SMALL).biomarkers().gradableCount()).isEqualTo(3);
        grader.close();
        assertThat(graded.get()).isLessThan(1000);
    }

    @Test
    void anInterruptStopsTheWorkAndStaysSet() {
        Thread caller = Thread.currentThread();
        AtomicInteger graded = new AtomicInteger();
        assertThatThrownBy(() -> grader.grade(ENDLESS, (done, total) -> {
                    if (graded.incrementAndGet() == 1) {
                        caller.interrupt();
                    }
                }))
                .isInstanceOf(CancellationException.class);
        assertThat(Thread.interrupted()).isTrue();
        grader.close();
        assertThat(graded.get()).isLessThan(1000);
    }

    @Test
    void aCallersOwnStageMayUseAndCloseTheGrader() {
        Grading second = grader.gradeAsync(SMALL)
                .thenApply(first -> grader.grade(SMALL))
                .whenComplete((result, failure) -> grader.close())
                .join();
        assertThat(second.biomarkers().gradableCount()).isEqualTo(3);
    }
}
