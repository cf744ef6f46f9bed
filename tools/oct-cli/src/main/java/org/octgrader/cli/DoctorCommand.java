package org.octgrader.cli;

import java.util.concurrent.Callable;
import org.octgrader.inference.OctGrader;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Spec;

@Command(
        name = "doctor",
        mixinStandardHelpOptions = true,
        description = "Reports the native libraries, the processor, the precision chosen and why, and CUDA.")
final class DoctorCommand implements Callable<Integer> {
    @Spec
    CommandSpec spec;

    @Mixin
    GraderOptions options;

    @Override
    public Integer call() {
        try (OctGrader grader = options.open()) {
            spec.commandLine().getOut().println(grader.diagnostics());
        }
        return 0;
    }
}
