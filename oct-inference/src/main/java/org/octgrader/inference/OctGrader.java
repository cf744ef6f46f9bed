package org.octgrader.inference;

import java.nio.file.Path;
import java.util.List;
import java.util.concurrent.CancellationException;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ExecutionException;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;
import org.octgrader.bundle.BiomarkerModel;
import org.octgrader.bundle.Bundle;
import org.octgrader.grading.ActivationMap;
import org.octgrader.grading.ActivationMaps;
import org.octgrader.grading.BScanGrade;
import org.octgrader.grading.Finding;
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
 * memory and a fixed number of daemon threads, which bound the work in progress however many callers there are.
 */
public final class OctGrader implements AutoCloseable {
    private final Engine engine;
    private final String precisionReason;
    private final Provenance provenance;
    private final Workers workers;

    private OctGrader(Builder builder, Bundle bundle, Workers workers) {
        this.workers = workers;
        EngineChoice choice = EngineChoice.make(bundle, builder.precision, builder.device, workers);
        engine = choice.engine();
        precisionReason = choice.reason();
        provenance = new Provenance(
                bundle.manifest().name(),
                bundle.digest(),
                bundle.manifest().biomarkers().evidence(),
                engine.precision().key(),
                engine.device().toString(),
                builder.fast,
                builder.guard,
                builder.assumeAmd,
                builder.seed,
                "ONNX Runtime " + Sessions.environment().getVersion());
    }

    /** Returns a grader with the embedded models, on all the processor's cores. The caller closes it. */
    public static OctGrader create() {
        return builder().build();
    }

    /** Starts a grader with other settings. */
    public static Builder builder() {
        return new Builder();
    }

    /** Grades a lone B-scan, which gets biomarkers and no volume stage. */
    public Grading grade(BScan scan) {
        return grade(OctVolume.of(List.of(scan)));
    }

    /**
     * Grades a volume.
     *
     * @throws CancellationException if this thread is interrupted; its interrupt flag stays set
     * @throws IllegalStateException if the grader is closed
     */
    public Grading grade(OctVolume volume) {
        return grade(volume, (done, total) -> {});
    }

    /** Grades a volume as {@link #grade(OctVolume)} does, reporting progress. */
    public Grading grade(OctVolume volume, ProgressListener listener) {
        return await(start(volume, listener));
    }

    /** Starts grading a volume. Cancelling the future stops the work. */
    public CompletableFuture<Grading> gradeAsync(OctVolume volume) {
        return gradeAsync(volume, (done, total) -> {});
    }

    /** Starts grading a volume as {@link #gradeAsync(OctVolume)} does, reporting progress. */
    public CompletableFuture<Grading> gradeAsync(OctVolume volume, ProgressListener listener) {
        CompletableFuture<Grading> work = start(volume, listener);
        // The caller's own stages must not run on a worker, where waiting for the grader would deadlock.
        CompletableFuture<Grading> outcome = work.whenCompleteAsync((result, failure) -> {});
        CompletableFuture<Grading> unused = outcome.whenComplete((result, failure) -> work.cancel(false));
        return outcome;
    }

    /**
     * Grades a B-scan and draws its maps; there are none where the bundle exports none. A result already has the map of
     * each lesion that is present, in {@link Finding#map()}.
     */
    public ActivationMaps activationMaps(BScan scan) {
        BScanGrade grade = grade(scan).biomarkers().bScans().get(0);
        GreyImage black = GreyImage.adopt(scan.width(), scan.height(), new byte[scan.width() * scan.height()]);
        return new ActivationMaps(bundle().manifest().biomarkers().outputs().stream()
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

    /** Reports the native libraries, the processor, the precision chosen and why, and whether CUDA can be used. */
    public Diagnostics diagnostics() {
        return Diagnostics.gather(provenance, precisionReason);
    }

    /** Waits for running calls, then frees the threads and the native memory. Closing again does nothing. */
    @Override
    public void close() {
        workers.close(engine::close);
    }

    @Override
    public String toString() {
        return "OctGrader[" + provenance.bundle() + ", " + provenance.precision() + " on " + provenance.device() + "]";
    }

    private CompletableFuture<Grading> start(OctVolume volume, ProgressListener listener) {
        return workers.start((executor, cancellation) ->
                new GradingJob(engine, provenance, volume, listener, cancellation).start(executor));
    }

    private static <T> T await(CompletableFuture<T> work) {
        try {
            return work.get();
        } catch (InterruptedException e) {
            work.cancel(false);
            Thread.currentThread().interrupt();
            throw new CancellationException("Grading was interrupted");
        } catch (ExecutionException e) {
            throw Workers.failureIn(e);
        }
    }

    /** Collects a grader's settings. Not thread-safe. */
    public static final class Builder {
        private static final int MOST_THREADS = 1024;

        private @Nullable Bundle bundle;
        private Device device = Device.cpu();
        private Precision precision = Precision.AUTO;
        private int threads = Runtime.getRuntime().availableProcessors();
        private long seed;
        private boolean fast;
        private boolean guard = true;
        private boolean assumeAmd;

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

        /** Sets how many B-scans are graded at once; one for each core by default. */
        public Builder threads(int threads) {
            if (threads < 1 || threads > MOST_THREADS) {
                throw new IllegalArgumentException("Threads must be from 1 to " + MOST_THREADS + ", not " + threads);
            }
            this.threads = threads;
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
         */
        public OctGrader build() {
            Workers workers = new Workers(threads);
            try {
                // Unpacking the natives takes about as long as reading the manifest. A failure recurs where it matters.
                CompletableFuture<Void> unused = CompletableFuture.runAsync(Sessions::environment, workers);
                return new OctGrader(this, bundle == null ? Bundle.embedded() : bundle, workers);
            } catch (RuntimeException | Error e) {
                workers.close(() -> {});
                throw e;
            }
        }

        private static void checkCompatible(Device device, Precision precision) {
            if (device.isCuda() && !device.fallsBack() && precision == Precision.INT8) {
                throw new IllegalArgumentException("int8 runs on the processor only, not on " + device);
            }
        }
    }
}
