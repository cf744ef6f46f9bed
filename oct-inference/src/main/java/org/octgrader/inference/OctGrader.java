package org.octgrader.inference;

import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Objects;
import java.util.concurrent.CancellationException;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.Executor;
import java.util.concurrent.atomic.AtomicReference;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.function.Supplier;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;
import org.octgrader.bundle.BiomarkerModel;
import org.octgrader.bundle.Bundle;
import org.octgrader.bundle.Make;
import org.octgrader.errors.DeadlineExceededException;
import org.octgrader.errors.GraderBusyException;
import org.octgrader.grading.ActivationMap;
import org.octgrader.grading.ActivationMaps;
import org.octgrader.grading.BScanGrade;
import org.octgrader.grading.Finding;
import org.octgrader.host.SharedWork;
import org.octgrader.result.Grader;
import org.octgrader.result.Grading;
import org.octgrader.result.Provenance;
import org.octgrader.scan.BScan;
import org.octgrader.scan.GreyImage;
import org.octgrader.scan.OctVolume;

/**
 * Finds the biomarkers of each B-scan, and stages the volume. For research; not a medical device.
 *
 * <pre>{@code
 * try (OctGrader grader = OctGrader.create()) {
 *     Grading result = grader.grade(volume);
 * }
 * }</pre>
 *
 * <p>Make one and share it: it is thread-safe, and a result does not depend on the number of threads. It owns native
 * memory and a fixed number of daemon threads, which bound the work in progress however many callers there are. The work
 * that waits for them is bounded too; see {@link Builder#backlog}.
 */
public final class OctGrader implements Grader, AutoCloseable {
    private static final ProgressListener SILENT = (done, total) -> {};

    private final Engine engine;
    private final String precisionReason;
    private final GradingSettings settings;
    private final Provenance provenance;
    private final Dispatcher dispatcher;
    private final @Nullable Duration deadline;

    private OctGrader(Builder builder, EngineChoice.Chosen chosen, Workers workers) {
        engine = chosen.engine();
        precisionReason = chosen.reason();
        settings = new GradingSettings(builder.fast, builder.guard, builder.assumeAmd, builder.seed);
        provenance = settings.provenanceOn(engine);
        dispatcher = new Dispatcher(workers, builder.newBacklog(), builder.listener);
        deadline = builder.deadline;
    }

    /** Returns a grader with the embedded models, on all the processor's cores. The caller closes it. */
    public static OctGrader create() {
        return builder().build();
    }

    /** Starts a grader with other settings. */
    public static Builder builder() {
        return new Builder();
    }

    /**
     * Grades a volume. The call waits for its turn, and is never refused.
     *
     * @throws CancellationException if this thread is interrupted; its interrupt flag stays set
     * @throws DeadlineExceededException if the grader has a deadline, and it passes
     * @throws IllegalStateException if the grader is closed
     */
    @Override
    public Grading grade(OctVolume volume) {
        return grade(volume, SILENT);
    }

    /** Grades a volume as {@link #grade(OctVolume)} does, reporting progress. */
    public Grading grade(OctVolume volume, ProgressListener listener) {
        return dispatcher.gradeNow(job(() -> volume, listener), Backlog.bytesOf(volume), deadline);
    }

    /**
     * Starts grading a volume. Cancelling this future or timing it out stops the work, but doing so to a later stage does
     * not reach it; a deadline always does.
     *
     * @throws GraderBusyException if the {@linkplain Builder#backlog backlog} is full
     */
    @Override
    public CompletableFuture<Grading> gradeAsync(OctVolume volume) {
        return gradeAsync(volume, SILENT);
    }

    /** Starts grading a volume as {@link #gradeAsync(OctVolume)} does, reporting progress. */
    public CompletableFuture<Grading> gradeAsync(OctVolume volume, ProgressListener listener) {
        return dispatcher.gradeLater(job(() -> volume, listener), Backlog.bytesOf(volume), deadline);
    }

    /** Starts grading a volume as {@link #gradeAsync(OctVolume)} does, with a {@linkplain Builder#deadline deadline}. */
    public CompletableFuture<Grading> gradeAsync(OctVolume volume, Duration deadline) {
        return dispatcher.gradeLater(job(() -> volume, SILENT), Backlog.bytesOf(volume), positive(deadline));
    }

    /**
     * Starts reading a volume and then grading it, as {@link #gradeAsync(OctVolume)} does. The reading runs on the grader's
     * threads and within its deadline. It starts only when a thread is free, so a call that waits holds no pixels.
     */
    @Override
    public CompletableFuture<Grading> readAndGrade(Supplier<OctVolume> reading) {
        return dispatcher.gradeLater(job(reading, SILENT), 0, deadline);
    }

    /**
     * Runs a task on the grader's threads, and waits for it. Reading a scan or writing a report there stays within
     * {@link Builder#threads}, where it would otherwise spread over the common pool. The task may call {@code grade}, but
     * must not wait for one of the grader's futures.
     */
    @Override
    public <T> T runOnThreads(Supplier<T> task) {
        return dispatcher.run(task);
    }

    /** Returns how many calls are waiting or running. */
    public int pendingCalls() {
        return dispatcher.backlog().calls();
    }

    /**
     * Grades a B-scan and draws its maps; there are none where the bundle exports none. A result already has the map of
     * each lesion that is present, in {@link Finding#map()}.
     */
    public ActivationMaps activationMaps(BScan scan) {
        BScanGrade grade = grade(scan).biomarkers().bScans().get(0);
        GreyImage black = GreyImage.adopt(scan.width(), scan.height(), new byte[scan.width() * scan.height()]);
        return new ActivationMaps(bundle().manifest().biomarkersFor(Make.UNKNOWN).outputs().stream()
                .filter(output -> output.isAssessed() && engine.ensemble().hasMaps())
                .map(BiomarkerModel.Output::label)
                .collect(Collectors.toMap(
                        label -> label,
                        label -> grade.finding(label)
                                .map()
                                .map(ActivationMap::draw)
                                .orElse(black))));
    }

    /** Returns the models that this grader runs. */
    public Bundle bundle() {
        return engine.bundle();
    }

    /** Returns what every result of this grader records of its origin. */
    public Provenance provenance() {
        return provenance;
    }

    /** Reports the native libraries, the processor, the precision chosen and why, and whether CUDA passes the self-test. */
    public Diagnostics diagnostics() {
        return Diagnostics.gather(engine, provenance, precisionReason);
    }

    /** Waits for running calls, then frees the threads and the native memory. Closing again does nothing. */
    @Override
    public synchronized void close() {
        dispatcher.backlog().close();
        dispatcher.workers().close();
        engine.close();
    }

    @Override
    public String toString() {
        return "OctGrader[" + provenance.bundle() + ", " + provenance.precision() + " on " + provenance.device() + "]";
    }

    private Function<Cancellation, Grading> job(Supplier<OctVolume> volume, ProgressListener listener) {
        return cancellation -> new GradingJob(engine, settings, volume.get(), listener, cancellation).run(provenance);
    }

    private static Duration positive(Duration deadline) {
        if (deadline.isNegative() || deadline.isZero()) {
            throw new IllegalArgumentException("A deadline must be positive, not " + deadline);
        }
        return deadline;
    }

    /** Collects a grader's settings. Not thread-safe. */
    public static final class Builder {
        private static final int MOST_THREADS = 1024;
        private static final int USUAL_BACKLOG = 128;

        private @Nullable Bundle bundle;
        private Device device = Device.cpu();
        private Precision precision = Precision.AUTO;
        private int threads = Runtime.getRuntime().availableProcessors();
        private long seed;
        private boolean fast;
        private boolean guard = true;
        private boolean assumeAmd;
        private @Nullable Executor executor;
        private @Nullable Integer mostCalls;
        private long mostBytes = Runtime.getRuntime().maxMemory() / 4;
        private @Nullable Duration deadline;
        private Consumer<CallReport> listener = report -> {};

        private Builder() {}

        /** Uses the models in a folder or zip in place of the embedded ones. */
        public Builder bundle(Path path) {
            return bundle(Bundle.open(path));
        }

        /** Uses these models in place of the embedded ones. */
        public Builder bundle(Bundle bundle) {
            this.bundle = bundle;
            return this;
        }

        /** Sets where the models run; the processor by default. */
        public Builder device(Device device) {
            checkCompatible(device, precision);
            this.device = device;
            return this;
        }

        /** Sets which graphs run; {@link Precision#AUTO} by default. */
        public Builder precision(Precision precision) {
            checkCompatible(device, precision);
            this.precision = precision;
            return this;
        }

        /** Sets how many threads grade, and read for {@link OctGrader#readAndGrade}; one for each core by default. */
        public Builder threads(int threads) {
            if (threads < 1 || threads > MOST_THREADS) {
                throw new IllegalArgumentException("Threads must be from 1 to " + MOST_THREADS + ", not " + threads);
            }
            this.threads = threads;
            return this;
        }

        /**
         * Works on these threads, and starts no workers of its own. The executor's size then bounds the work in progress,
         * {@link #threads} bounds the share of one call, and a call that waits for its result works on its own thread too.
         * The caller still owns the executor, and shuts it down after closing the grader.
         */
        public Builder executor(Executor executor) {
            this.executor = executor;
            return this;
        }

        /**
         * Sets how much may be waiting or running before a call that returns a future is refused with
         * {@link GraderBusyException}.
         *
         * @param calls by default 128, or four for each thread where that is more
         * @param bytes the pixels that those calls hold, by default a quarter of the heap; one volume is always taken
         */
        public Builder backlog(int calls, long bytes) {
            if (calls < 1 || bytes < 1) {
                throw new IllegalArgumentException(
                        "A backlog must have room, not " + calls + " calls of " + bytes + " bytes");
            }
            mostCalls = calls;
            mostBytes = bytes;
            return this;
        }

        /**
         * Gives each grading call this long, its wait included. It then fails with {@link DeadlineExceededException}, and its
         * work stops. There is no deadline by default.
         */
        public Builder deadline(Duration deadline) {
            this.deadline = positive(deadline);
            return this;
        }

        /**
         * Sets who hears how each grading call ended, refused ones too. It is called on any thread, and on several at once.
         * It must be quick, and must not grade or close; what it throws is logged.
         */
        public Builder listener(Consumer<CallReport> listener) {
            this.listener = listener;
            return this;
        }

        /** Sets the seed of the stager's dropout masks; 0 by default. */
        public Builder seed(long seed) {
            this.seed = seed;
            return this;
        }

        /**
         * Skips a B-scan's remaining members once they cannot plausibly change a call. Its probabilities are then those of
         * fewer members. A volume whose dropout runs disagree on a finding is graded again with all of them.
         */
        public Builder fast(boolean fast) {
            this.fast = fast;
            return this;
        }

        /** Turns off the check for a gradable retina, so that any picture gets findings. For measuring models only. */
        public Builder guard(boolean guard) {
            this.guard = guard;
            return this;
        }

        /** States that every eye is known to have AMD, so that any fluid is staged as neovascular. */
        public Builder assumeAmd(boolean assumeAmd) {
            this.assumeAmd = assumeAmd;
            return this;
        }

        /**
         * Loads and checks the models. The caller closes the grader.
         *
         * @throws org.octgrader.errors.InputException if the bundle is missing, damaged or fails its self-test
         * @throws DeviceUnavailableException if CUDA is required and cannot be used
         * @throws org.octgrader.errors.LibraryUnavailableException if ONNX Runtime does not load, or OpenCV for a bundle whose
         *     filter needs it
         */
        public OctGrader build() {
            Workers workers = new Workers(threads, executor);
            try {
                return new OctGrader(this, workers.helping(() -> {}, this::chooseEngine), workers);
            } catch (RuntimeException | Error e) {
                workers.close();
                throw e;
            }
        }

        private EngineChoice.Chosen chooseEngine() {
            // Unpacking the natives takes about as long as the other two steps, so they go side by side.
            AtomicReference<Bundle> models = new AtomicReference<>(bundle);
            List<Runnable> steps = List.of(
                    () -> models.updateAndGet(given -> given == null ? Bundle.embedded() : given),
                    OnnxRuntime::load,
                    SelfTest::prepare);
            SharedWork.forEach(
                    steps.size(), steps.size(), step -> steps.get(step).run());
            return EngineChoice.of(Objects.requireNonNull(models.get())).make(precision, device);
        }

        private Backlog newBacklog() {
            return new Backlog(mostCalls == null ? Math.max(USUAL_BACKLOG, 4 * threads) : mostCalls, mostBytes);
        }

        private static void checkCompatible(Device device, Precision precision) {
            if (device.isCuda() && !device.fallsBack() && precision == Precision.INT8) {
                throw new IllegalArgumentException("int8 runs on the processor only, not on " + device);
            }
        }
    }
}
