package org.octgrader.cli;

import java.nio.file.Path;
import java.util.concurrent.Callable;
import org.jspecify.annotations.Nullable;
import org.octgrader.bundle.Bundle;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

@Command(
        name = "calibrate",
        mixinStandardHelpOptions = true,
        description =
                "Refits a bundle's thresholds and evidence on labelled B-scans from your device, with no retraining.")
final class CalibrateCommand implements Callable<Integer> {
    @Mixin
    TrainOptions options;

    @Option(
            names = "--bundle",
            paramLabel = "PATH",
            description = "The bundle to start from; the embedded one by default.")
    @Nullable
    Path bundle;

    @Override
    public Integer call() {
        return options.run(training -> training.calibrate(bundle == null ? Bundle.embedded() : Bundle.open(bundle)));
    }
}
