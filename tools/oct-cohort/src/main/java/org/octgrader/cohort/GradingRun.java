package org.octgrader.cohort;

import java.io.IOException;
import java.time.Duration;
import java.util.Optional;
import java.util.concurrent.CancellationException;
import java.util.concurrent.CompletionService;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.ExecutorCompletionService;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.function.Consumer;
import org.octgrader.cohort.scan.ScanGrader;
import org.octgrader.cohort.state.Plan;
import org.octgrader.cohort.state.ResultStore;
import org.octgrader.cohort.state.Task;

/** Runs a plan's pending tasks a few at a time, and stores each outcome from the calling thread. */
record GradingRun(Plan plan, ScanGrader grader, ResultStore store, Consumer<CohortProgress> listener) {
    // These mostly wait for the grader's own threads. Lone B-scans need one for each core, and one to read ahead.
    private static final int READERS = Runtime.getRuntime().availableProcessors() + 1;

    void toEnd() throws IOException {
        ExecutorService readers = Executors.newFixedThreadPool(READERS, task -> {
            Thread thread = new Thread(task, "octgrader-cohort");
            thread.setDaemon(true);
            return thread;
        });
        try {
            toEnd(new ExecutorCompletionService<>(readers));
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
            throw new CancellationException("The cohort was interrupted; running it again resumes it");
        } catch (ExecutionException e) {
            if (e.getCause() instanceof Error error) {
                throw error;
            }
            throw new IllegalStateException("Grading stopped; running the cohort again resumes it", e.getCause());
        } finally {
            readers.shutdownNow();
        }
    }

    private void toEnd(CompletionService<Task.Outcome> outcomes)
            throws IOException, InterruptedException, ExecutionException {
        long total = plan.size();
        long pending = plan.pending();
        long start = System.nanoTime();
        listener.accept(new CohortProgress(total - pending, total, Optional.empty()));
        Optional<Task> next = plan.after("");
        long started = 0;
        for (long done = 1; done <= pending; done++) {
            while (next.isPresent() && started < done + READERS) {
                Task task = next.get();
                Future<Task.Outcome> unused = outcomes.submit(() -> task.run(grader));
                started++;
                next = plan.after(task.file());
            }
            store.store(outcomes.take().get());
            Duration left = Duration.ofNanos((System.nanoTime() - start) / done).multipliedBy(pending - done);
            listener.accept(new CohortProgress(total - pending + done, total, Optional.of(left)));
        }
    }
}
