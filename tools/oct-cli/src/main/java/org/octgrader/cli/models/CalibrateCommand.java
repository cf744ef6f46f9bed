package org.octgrader.cli.models;

import java.io.PrintWriter;
import java.util.List;
import java.util.concurrent.Callable;
import org.jspecify.annotations.Nullable;
import org.octgrader.commands.BundleOption;
import org.octgrader.scan.Vendor;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

@Command(
        name = "calibrate",
        mixinStandardHelpOptions = true,
        description = {
            "Calibrates a bundle for one make of device, with no retraining. Other makes stay as they were.",
            "Labelled B-scans refit its thresholds. Labelled volumes check the stager, whose stages can then be confident."
        })
final class CalibrateCommand implements Callable<Integer> {
    @Mixin
    TrainOptions options;

    @Mixin
    BundleOption bundle;

    @Option(
            names = "--vendor",
            paramLabel = "MAKE",
            description = "The make, where the scans do not state it: ${COMPLETION-CANDIDATES}.")
    @Nullable
    Vendor vendor;

    @Override
    public Integer call() {
        PrintWriter out = options.spec.commandLine().getOut();
        return options.run(training -> training.devices(vendor == null ? List.of() : List.of(vendor))
                .summary(out::println)
                .calibrate(bundle.open()));
    }
}
