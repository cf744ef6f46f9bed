package org.octgrader.models;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.time.Duration;
import java.util.Collections;
import java.util.List;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicInteger;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.octgrader.errors.DeadlineExceededException;
import org.octgrader.errors.GraderBusyException;
import org.octgrader.errors.MissingInputException;
import org.octgrader.grading.Biomarker;
import org.octgrader.host.SharedWork;
import org.octgrader.inference.CallReport;
import org.octgrader.inference.CallReport.Outcome;
import org.octgrader.inference.OctGrader;
import org.octgrader.result.Grading;
import org.octgrader.scan.OctVolume;
import org.octgrader.synthetic.SyntheticRetina;

/** What a service relies on: limits, deadlines, counts and its own threads. */
@Timeout(120)
class BusyServiceTest {
    private static final OctVolume SMALL = SyntheticRetina.of(1, Biomarker.IRC).volume(2);
    private static final long SMALL_BYTES = 2L * SMALL.width() * SMALL.height();

    private final List<CallReport> reports = new CopyOnWriteArrayList<>();
    private final OctGrader.Builder builder = OctGrader.builder().listener(reports::add);

    @Test
    void callsAndBytesPastTheBacklogAreRefusedUntilThereIsRoom() {
        CompletableFuture<OctVolume> gate = new CompletableFuture<>();
        try (OctGrader grader = builder.threads(1).backlog(3, SMALL_BYTES / 2).build()) {
            CompletableFuture<Grading> running = grader.readAndGrade(gate::join);
            CompletableFuture<Grading> cancelled = grader.gradeAsync(SMALL);
            try {
                assertThatThrownBy(() -> grader.gradeAsync(SMALL))
                        .isInstanceOf(GraderBusyException.class)
                        .hasMessageContaining("MB");
                CompletableFuture<Grading> missing = grader.readAndGrade(() -> {
                    throw new MissingInputException("scan", "does not exist", "Check the path");
                });
                assertThatThrownBy(() -> grader.readAndGrade(() -> SMALL))
                        .isInstanceOf(GraderBusyException.class)
                        .hasMessageContaining("3 calls");

                cancelled.cancel(false);
                assertThat(grader.pendingCalls()).isEqualTo(2);
                CompletableFuture<Grading> last = grader.gradeAsync(SMALL);
                gate.complete(SMALL);
                assertThat(last.join()).isEqualTo(running.join());
                assertThatThrownBy(missing::join).hasCauseInstanceOf(MissingInputException.class);
                assertThat(grader.pendingCalls()).isZero();
            } finally {
                gate.complete(SMALL);
            }
        }
        assertThat(reports)
                .map(CallReport::outcome)
                .containsExactly(
                        Outcome.REFUSED,
                        Outcome.REFUSED,
                        Outcome.CANCELLED,
                        Outcome.GRADED,
                        Outcome.FAILED,
                        Outcome.GRADED);
        assertThat(reports.get(5).bScans()).isEqualTo(2);
        assertThat(reports.get(5).waiting()).isPositive();
        assertThat(reports.get(5).working()).isPositive();
    }

    @Test
    void aDeadlineStopsRunningAndWaitingWorkBehindLaterStages() {
        OctVolume endless =
                OctVolume.of(Collections.nCopies(20_000, SMALL.bScans().get(1)));
        AtomicInteger graded = new AtomicInteger();
        try (OctGrader grader = builder.threads(1)
                .backlog(10, Long.MAX_VALUE)
                .deadline(Duration.ofMillis(200))
                .build()) {
            CompletableFuture<?> stage = grader.gradeAsync(endless, (done, total) -> graded.set(done))
                    .thenApply(Grading::staging)
                    .orTimeout(1, TimeUnit.MINUTES);
            assertThatThrownBy(() -> grader.grade(endless)).isInstanceOf(DeadlineExceededException.class);
            assertThatThrownBy(stage::join).hasCauseInstanceOf(DeadlineExceededException.class);
            assertThat(grader.gradeAsync(SMALL, Duration.ofMinutes(1))
                            .join()
                            .biomarkers()
                            .gradableCount())
                    .isEqualTo(2);
        }
        assertThat(graded.get()).isLessThan(10_000);
        assertThat(reports)
                .map(CallReport::outcome)
                .containsExactly(Outcome.TIMED_OUT, Outcome.TIMED_OUT, Outcome.GRADED);
    }

    @Test
    void loopsInsideACallStayOnTheExecutorThatWasLent() throws Exception {
        ExecutorService lent = Executors.newFixedThreadPool(1, task -> new Thread(task, "lent"));
        Set<String> used = ConcurrentHashMap.newKeySet();
        Runnable note = () -> used.add(Thread.currentThread().getName());
        try (OctGrader grader = builder.executor(lent).threads(4).build()) {
            Grading result = grader.readAndGrade(() -> {
                        SharedWork.forEach(100_000, 4, part -> note.run());
                        return SMALL;
                    })
                    .join();
            // The executor's only thread waits for a result here, so it must do the work itself.
            assertThat(lent.submit(() -> grader.grade(SMALL, (done, total) -> note.run()))
                            .get())
                    .isEqualTo(result);
            assertThat(used).containsExactly("lent");

            lent.shutdown();
            assertThatThrownBy(() -> grader.gradeAsync(SMALL)).isInstanceOf(GraderBusyException.class);
            assertThat(grader.pendingCalls()).isZero();
        }
    }

    @Test
    void aTaskOnTheOnlyThreadMayGradeAndABrokenListenerCostsNoResult() {
        builder.threads(1).listener(report -> {
            throw new IllegalStateException("a broken meter");
        });
        try (OctGrader grader = builder.build()) {
            assertThat(grader.runOnThreads(() -> Thread.currentThread().getName() + " graded "
                            + grader.grade(SMALL).biomarkers().gradableCount()))
                    .isEqualTo("octgrader-1 graded 2");
        }
    }
}
