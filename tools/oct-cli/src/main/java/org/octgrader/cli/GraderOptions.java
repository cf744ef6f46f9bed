package org.octgrader.cli;

import java.nio.file.Path;
import java.util.Locale;
import org.jspecify.annotations.Nullable;
import org.octgrader.inference.Device;
import org.octgrader.inference.DeviceUnavailableException;
import org.octgrader.inference.OctGrader;
import org.octgrader.inference.Precision;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.ParameterException;
import picocli.CommandLine.Spec;

/** The options of every command that grades. */
final class GraderOptions {
    @Spec(Spec.Target.MIXEE)
    CommandSpec spec;

    @Option(names = "--bundle", paramLabel = "PATH", description = "Models to use in place of the embedded ones.")
    @Nullable
    Path bundle;

    @Option(names = "--device", paramLabel = "DEVICE", description = "cpu (default), cuda, cuda:N or prefer-cuda.")
    String device = "cpu";

    @Option(names = "--precision", paramLabel = "KIND", description = "auto (default), int8 or float.")
    Precision precision = Precision.AUTO;

    @Option(
            names = "--threads",
            paramLabel = "N",
            description = "B-scans graded at once; by default one for each core.")
    int threads = Runtime.getRuntime().availableProcessors();

    @Option(names = "--fast", description = "Skip members once they cannot plausibly change a call.")
    boolean fast;

    @Option(names = "--assume-amd", description = "Every eye is known to have AMD, so any fluid is neovascular.")
    boolean assumeAmd;

    @Option(names = "--seed", paramLabel = "N", description = "The seed of the stager's dropout masks; 0 by default.")
    long seed;

    /** The caller closes the grader. */
    OctGrader open() {
        try {
            OctGrader.Builder builder = OctGrader.builder()
                    .device(device())
                    .precision(precision)
                    .threads(threads)
                    .fast(fast)
                    .assumeAmd(assumeAmd)
                    .seed(seed);
            return (bundle == null ? builder : builder.bundle(bundle)).build();
        } catch (IllegalArgumentException | DeviceUnavailableException e) {
            throw new ParameterException(
                    spec.commandLine(), String.valueOf(e.getMessage()).replaceFirst("\\.$", ""), e);
        }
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
