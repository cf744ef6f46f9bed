package org.octgrader.train;

import java.nio.file.Path;
import java.util.List;
import java.util.function.Consumer;
import org.bytedeco.pytorch.global.torch;
import org.jspecify.annotations.Nullable;
import org.octgrader.bundle.Bundle;
import org.octgrader.grading.Label;
import org.octgrader.host.NativeFolder;
import org.octgrader.scan.Vendor;
import org.octgrader.train.biomarkers.BiomarkerTraining;
import org.octgrader.train.biomarkers.FoldModels;
import org.octgrader.train.calibration.Recalibration;
import org.octgrader.train.plan.Progress;
import org.octgrader.train.run.Settings;
import org.octgrader.train.staging.StagerTraining;
import org.octgrader.train.torch.StartingWeights;

/**
 * Makes a model bundle from a label table.
 *
 * <pre>{@code
 * Training.on(Path.of("labels.csv")).progress(System.err::println).biomarkers(Recipe.EMBEDDED).write(Path.of("bundle"));
 * }</pre>
 *
 * <p>A run that was stopped resumes from its checkpoints when the same call is made again. Not thread-safe, and because
 * LibTorch's seed and thread count belong to the process, only one training should run in it at a time.
 */
public final class Training {
    static {
        // JavaCPP counts LibTorch's working memory against the heap's limit, and would stop a sound run.
        System.getProperties().putIfAbsent("org.bytedeco.javacpp.maxPhysicalBytes", "0");
    }

    private final Path labels;
    private List<Label> ownLabels = List.of();
    private @Nullable Path extents;
    private boolean keepFoldModels = true;
    private Path checkpoints = Path.of("runs", "checkpoints");
    private StartingWeights startingWeights = new StartingWeights(StartingWeights.IMAGENET);
    private long seed;
    private int threads = Runtime.getRuntime().availableProcessors();
    private String name = "unnamed";
    private String terms = "none stated.";
    private String notes = "";
    private List<Vendor> devices = List.of();
    private Consumer<Progress> listener = progress -> {};
    private Consumer<String> summary = line -> {};

    private Training(Path labels) {
        this.labels = labels;
    }

    /** Starts from a table with the columns {@code image} and {@code patient}, and one for each label. */
    public static Training on(Path labels) {
        return new Training(labels);
    }

    /** Makes these columns of the table outputs of a new ensemble, after the biomarkers: {@code Label.of("SHRM")}. */
    public Training ownLabels(List<Label> labels) {
        ownLabels = List.copyOf(labels);
        return this;
    }

    /** Adds a table that says where the lesions lie: {@code image[,series,bscan],biomarker,from,to[,value]}. */
    public Training extents(Path table) {
        extents = table;
        return this;
    }

    /**
     * Leaves the models that cross-validated the ensemble out of the result, which makes it a sixth of the size. A stager
     * can then no longer be trained on the same patients.
     */
    public Training withoutFoldModels() {
        keepFoldModels = false;
        return this;
    }

    /** Sets the folder for checkpoints; {@code runs/checkpoints} by default. */
    public Training checkpoints(Path folder) {
        checkpoints = folder;
        return this;
    }

    /** Starts from the weights in a safetensors file. By default ImageNet weights are fetched from huggingface.co. */
    public Training startFrom(Path safetensors) {
        startingWeights = new StartingWeights(safetensors.toAbsolutePath().toString());
        return this;
    }

    /** Starts from seeded random weights, which needs far more data. */
    public Training startFromRandom() {
        startingWeights = new StartingWeights(StartingWeights.RANDOM);
        return this;
    }

    /** Sets the seed of the folds, the batches and the augmentation; 0 by default. */
    public Training seed(long seed) {
        this.seed = seed;
        return this;
    }

    /** Sets the number of threads; one for each core by default. */
    public Training threads(int threads) {
        if (threads < 1) {
            throw new IllegalArgumentException("Threads must be at least 1, not " + threads);
        }
        this.threads = threads;
        return this;
    }

    /** Sets a new bundle's name, which every result records. */
    public Training name(String name) {
        this.name = name;
        return this;
    }

    /** Sets the terms on which a new bundle may be used. */
    public Training terms(String terms) {
        this.terms = terms;
        return this;
    }

    /** Sets Markdown for the top of a new bundle's model card: where the data came from, and its limits. */
    public Training notes(String notes) {
        this.notes = notes;
        return this;
    }

    /** Names the makes of device behind pictures that do not say. A calibration is for one make at most. */
    public Training devices(List<Vendor> devices) {
        this.devices = List.copyOf(devices);
        return this;
    }

    /** Sets who hears of each step, on the calling thread. */
    public Training progress(Consumer<Progress> listener) {
        this.listener = listener;
        return this;
    }

    /** Sets who is told, a line at a time, what passed a calibration, what did not, and how many more patients it needs. */
    public Training summary(Consumer<String> reader) {
        summary = reader;
        return this;
    }

    /**
     * Trains a biomarker ensemble, and returns it with thresholds, evidence and a model card.
     *
     * @throws org.octgrader.errors.InputException if the table, a scan or the starting weights cannot be used
     * @throws java.util.concurrent.CancellationException if this thread is interrupted, after a checkpoint is saved
     */
    public Bundle biomarkers(Recipe recipe) {
        startLibTorch();
        return finished(new BiomarkerTraining(recipe, settings()).run());
    }

    /**
     * Returns a bundle with a newly trained stager in place of any that it had. The stager learns from the table's rows
     * for whole volumes or, where it has none, from stacks assembled out of its B-scans.
     *
     * @throws org.octgrader.errors.InputException if the table has too few patients for any stage to be assessed
     */
    public Bundle staging(Bundle bundle, StagerRecipe recipe) {
        startLibTorch();
        return finished(new StagerTraining(bundle, recipe, settings())
                .requiringEnoughPatients()
                .run());
    }

    /**
     * Returns a bundle with the same weights that is calibrated for the make of the table's scans. Labelled B-scans refit
     * that make's thresholds, and labelled volumes check the stager on it. Other makes are graded as before.
     *
     * @throws org.octgrader.errors.InputException if the scans are of several makes, or the bundle was trained on them
     */
    public Bundle calibrate(Bundle bundle) {
        if (devices.size() > 1) {
            throw new IllegalArgumentException("A calibration is for one make, not " + devices);
        }
        Recalibration.Result result = new Recalibration(bundle, settings()).run();
        result.summary().forEach(summary);
        return finished(result.bundle());
    }

    private Bundle finished(Bundle bundle) {
        return keepFoldModels ? bundle : FoldModels.leftOutOf(bundle);
    }

    private void startLibTorch() {
        try {
            torch.set_num_threads(threads);
        } catch (LinkageError e) {
            throw NativeFolder.JAVACPP.explain("LibTorch, which training needs,", "org.bytedeco:pytorch", e);
        }
    }

    Settings settings() {
        return new Settings(
                labels,
                ownLabels,
                extents,
                checkpoints,
                startingWeights,
                seed,
                threads,
                name,
                terms,
                notes,
                devices,
                listener);
    }
}
