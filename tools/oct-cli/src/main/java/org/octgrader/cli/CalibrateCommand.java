package org.octgrader.cli;

import java.util.concurrent.Callable;
import org.octgrader.commands.BundleOption;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;

@Command(
        name = "calibrate",
        mixinStandardHelpOptions = true,
        description =
                "Refits a bundle's thresholds and evidence on labelled B-scans from your device, with no retraining.")
final class CalibrateCommand implements Callable<Integer> {
    @Mixin
    TrainOptions options;

    @Mixin
    BundleOption bundle;

    @Override
    public Integer call() {
        return options.run(training -> training.calibrate(bundle.open()));
    }
}
