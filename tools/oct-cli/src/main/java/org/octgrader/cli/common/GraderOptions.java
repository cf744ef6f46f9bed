package org.octgrader.cli.common;

import java.util.Locale;
import org.octgrader.commands.BundleOption;
import org.octgrader.commands.Commands;
import org.octgrader.commands.ModelOptions;
import org.octgrader.inference.Device;
import org.octgrader.inference.OctGrader;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.Spec;

/** The options of every command that grades. */
public final class GraderOptions {
    @Spec(Spec.Target.MIXEE)
    CommandSpec spec;

    @Mixin
    public BundleOption bundle;

    @Mixin
    public ModelOptions model;

    @Option(names = "--device", paramLabel = "DEVICE", description = "cpu (default), cuda, cuda:N or prefer-cuda.")
    String device = "cpu";

    @Option(
            names = "--threads",
            paramLabel = "N",
            description = "Threads that read, grade and draw; by default one for each core.")
    public int threads = Runtime.getRuntime().availableProcessors();

    /** The caller closes the grader. */
    public OctGrader open() {
        return Commands.checked(spec, () -> {
            OctGrader.Builder builder =
                    model.values().builder().device(device()).threads(threads);
            // Left to the builder, the embedded bundle is read while the natives load.
            bundle.path().ifPresent(builder::bundle);
            return builder.build();
        });
    }

    private Device device() {
        String name = device.toLowerCase(Locale.ROOT);
        if (name.matches("cuda:\\d{1,3}")) {
            return Device.cuda(Integer.parseInt(name.substring("cuda:".length())));
        }
        return switch (name) {
            case "cpu" -> Device.cpu();
            case "cuda" -> Device.cuda(0);
            case "prefer-cuda" -> Device.preferCuda(0);
            default ->
                throw new IllegalArgumentException("--device is cpu, cuda, cuda:N or prefer-cuda, not " + device);
        };
    }
}
