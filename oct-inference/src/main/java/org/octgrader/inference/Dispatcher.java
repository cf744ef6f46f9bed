package org.octgrader.inference;

import java.time.Duration;
import java.util.concurrent.CancellationException;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.RejectedExecutionException;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;
import org.octgrader.errors.DeadlineExceededException;
import org.octgrader.errors.GraderBusyException;
import org.octgrader.inference.CallReport.Outcome;
import org.octgrader.inference.PendingCall.Ending;
import org.octgrader.result.Grading;
import org.slf4j.LoggerFactory;

/** Takes a grader's calls into its backlog, puts them on its workers, and reports how each ended. Thread-safe. */
record Dispatcher(Workers workers, Backlog backlog, Consumer<CallReport> listener) {
    /** Grades and waits. Such a call is never refused, because it already holds back its caller. */
    Grading gradeNow(Function<Cancellation, Grading> work, long bytes, @Nullable Duration deadline) {
        backlog.add(bytes);
        return await(accepted(work, bytes, deadline, this::report));
    }

    /** Starts grading, or throws {@link GraderBusyException}. */
    CompletableFuture<Grading> gradeLater(
            Function<Cancellation, Grading> work, long bytes, @Nullable Duration deadline) {
        try {
            backlog.addWithinLimits(bytes);
        } catch (GraderBusyException e) {
            report(null, e, Duration.ZERO, Duration.ZERO);
            throw e;
        }
        PendingCall<Grading> call = accepted(work, bytes, deadline, this::report);
        try {
            workers.execute(call);
        } catch (RejectedExecutionException e) {
            GraderBusyException busy = new GraderBusyException("The grader's executor refused the call");
            busy.initCause(e);
            call.stop(busy);
            throw busy;
        }
        CompletableFuture<Grading> handed = call.outcome().whenCompleteAsync((result, failure) -> {}, Workers.HANDOVER);
        CompletableFuture<Grading> unused =
                handed.whenComplete((result, failure) -> call.outcome().cancel(false));
        return handed;
    }

    /** Runs a task that is no grading, and waits. The listener does not hear of it. */
    <T> T run(Supplier<T> task) {
        backlog.add(0);
        return await(accepted(cancellation -> task.get(), 0, null, (result, failure, waiting, working) -> {}));
    }

    private <T> PendingCall<T> accepted(
            Function<Cancellation, T> work, long bytes, @Nullable Duration deadline, Ending<T> ending) {
        PendingCall<T> call = new PendingCall<>(
                cancellation -> workers.helping(cancellation::check, () -> work.apply(cancellation)),
                (result, failure, waiting, working) -> {
                    try {
                        ending.ended(result, failure, waiting, working);
                    } finally {
                        backlog.remove(bytes);
                    }
                });
        if (deadline != null) {
            call.stopAfter(deadline);
        }
        return call;
    }

    private <T> T await(PendingCall<T> call) {
        if (workers.mayIncludeThisThread()) {
            call.run();
        } else {
            workers.execute(call);
        }
        try {
            return call.outcome().get();
        } catch (InterruptedException e) {
            call.outcome().cancel(false);
            Thread.currentThread().interrupt();
            throw new CancellationException("Grading was interrupted");
        } catch (ExecutionException e) {
            if (e.getCause() instanceof Error error) {
                throw error;
            }
            throw e.getCause() instanceof RuntimeException failure ? failure : new IllegalStateException(e);
        }
    }

    private void report(@Nullable Grading result, @Nullable Throwable failure, Duration waiting, Duration working) {
        int bScans = result == null ? 0 : result.biomarkers().bScans().size();
        try {
            listener.accept(new CallReport(outcomeOf(failure), bScans, waiting, working));
        } catch (RuntimeException e) {
            // A broken meter must not cost a result.
            LoggerFactory.getLogger(OctGrader.class).warn("The grader's listener failed", e);
        }
    }

    private static Outcome outcomeOf(@Nullable Throwable failure) {
        if (failure == null) {
            return Outcome.GRADED;
        } else if (failure instanceof GraderBusyException) {
            return Outcome.REFUSED;
        } else if (failure instanceof DeadlineExceededException) {
            return Outcome.TIMED_OUT;
        }
        return failure instanceof CancellationException ? Outcome.CANCELLED : Outcome.FAILED;
    }
}
