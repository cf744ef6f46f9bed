package org.octgrader.cli.models;

import java.io.PrintWriter;
import java.nio.file.Path;
import java.time.Duration;
import java.util.Optional;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;
import org.octgrader.bundle.Bundle;
import org.octgrader.bundle.Evidence;
import org.octgrader.commands.Commands;
import org.octgrader.train.Training;
import org.octgrader.train.plan.Progress;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;
import picocli.CommandLine.Spec;

/** What every kind of training is told, and how it reports. */
final class TrainOptions {
    private static final Duration PROGRESS_INTERVAL = Duration.ofSeconds(20);

    @Spec(Spec.Target.MIXEE)
    CommandSpec spec;

    @Parameters(
            index = "0",
            paramLabel = "LABELS.csv",
            description = "The label table, with image and patient columns.")
    Path labels;

    @Option(
            names = "--out",
            required = true,
            paramLabel = "BUNDLE",
            description = "A new folder or zip for the result.")
    Path out;

    @Option(names = "--extents", paramLabel = "FILE", description = "A table that says where the lesions lie.")
    @Nullable
    Path extents;

    @Option(
            names = "--without-fold-models",
            description = "Leave out the models that only serve to train a stager on the same patients.")
    boolean withoutFoldModels;

    @Option(
            names = "--checkpoints",
            paramLabel = "DIR",
            description = "Where a stopped run resumes from; BUNDLE.checkpoints by default.")
    @Nullable
    Path checkpoints;

    @Option(
            names = "--start",
            paramLabel = "WEIGHTS",
            description = "imagenet (default; fetched from huggingface.co), random, or a safetensors file.")
    String start = "imagenet";

    @Option(names = "--seed", paramLabel = "N", description = "The seed of the folds and batches; 0 by default.")
    long seed;

    @Option(names = "--threads", paramLabel = "N", description = "By default one for each core.")
    int threads = Runtime.getRuntime().availableProcessors();

    private long lastReport = System.nanoTime() - PROGRESS_INTERVAL.toNanos();

    int run(Function<Training, Bundle> train) {
        Bundle.checkWritable(out);
        Training training = Commands.checked(
                spec,
                () -> Training.on(labels)
                        .checkpoints(
                                checkpoints == null
                                        ? Path.of(out.toAbsolutePath().normalize() + ".checkpoints")
                                        : checkpoints)
                        .seed(seed)
                        .threads(threads)
                        .progress(this::report));
        if (extents != null) {
            training.extents(extents);
        }
        if (withoutFoldModels) {
            training.withoutFoldModels();
        }
        if (start.equals("random")) {
            training.startFromRandom();
        } else if (!start.equals("imagenet")) {
            training.startFrom(Path.of(start));
        }
        train.apply(training).write(out);
        spec.commandLine()
                .getErr()
                .println("Wrote " + out + "; its " + Bundle.MODEL_CARD + " says what is assessed, and how well.");
        return 0;
    }

    /** Says whether a newly trained output passed the evidence gate, and if not, why. */
    void reportGate(String output, @Nullable Evidence evidence) {
        String verdict = Optional.ofNullable(evidence)
                .flatMap(Evidence::shortfall)
                .map(why -> "not assessed: " + why)
                .orElse("assessed");
        spec.commandLine().getErr().println(output + " is " + verdict + ".");
    }

    private void report(Progress progress) {
        PrintWriter err = spec.commandLine().getErr();
        if (progress.step() == progress.steps() || System.nanoTime() - lastReport > PROGRESS_INTERVAL.toNanos()) {
            lastReport = System.nanoTime();
            err.println(progress);
        }
    }
}
