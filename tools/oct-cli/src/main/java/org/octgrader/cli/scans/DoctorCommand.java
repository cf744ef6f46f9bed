package org.octgrader.cli.scans;

import java.io.PrintWriter;
import java.util.List;
import java.util.concurrent.Callable;
import org.octgrader.cli.common.GraderOptions;
import org.octgrader.commands.Commands;
import org.octgrader.inference.Diagnostics;
import org.octgrader.inference.OctGrader;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Spec;

@Command(
        name = "doctor",
        mixinStandardHelpOptions = true,
        description =
                "Reports the native libraries and their folders, the processor, the precision chosen and why, and CUDA.")
public final class DoctorCommand implements Callable<Integer> {
    @Spec
    CommandSpec spec;

    @Mixin
    GraderOptions options;

    @Override
    public Integer call() {
        PrintWriter out = spec.commandLine().getOut();
        List<String> faults = Diagnostics.folderFaults();
        for (String line : faults.isEmpty() ? List.of("native libraries can be unpacked and run") : faults) {
            out.println("Folders:    " + line);
        }
        try (OctGrader grader = options.open()) {
            out.println(grader.diagnostics());
        }
        return faults.isEmpty() ? 0 : Commands.FAILED;
    }
}
