package org.octgrader.cli.models;

import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.octgrader.bundle.Bundle;
import org.octgrader.bundle.Graph;
import org.octgrader.inference.OctGrader;
import org.octgrader.inference.Precision;
import org.octgrader.inference.SelfTest;
import picocli.CommandLine.Command;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;
import picocli.CommandLine.Spec;

@Command(name = "bundle", mixinStandardHelpOptions = true, description = "Makes and checks model bundles.")
public final class BundleCommand {
    @Spec
    CommandSpec spec;

    @Command(
            name = "create",
            mixinStandardHelpOptions = true,
            description = "Completes a hand-written bundle.json and its ONNX files with digests and a self-test.")
    int create(
            @Parameters(paramLabel = "DIR", description = "The folder of bundle.json and the ONNX files.") Path draft,
            @Option(names = "--out", required = true, paramLabel = "BUNDLE", description = "A new folder or zip.")
                    Path out) {
        Bundle.checkWritable(out);
        SelfTest.record(selfContained(draft)).write(out);
        return verify(out);
    }

    @Command(
            name = "verify",
            mixinStandardHelpOptions = true,
            description = "Checks a bundle's digests, and runs its self-test in each precision.")
    int verify(@Parameters(paramLabel = "BUNDLE", description = "A folder or zip.") Path path) {
        Bundle bundle = Bundle.open(path);
        for (Precision precision :
                bundle.manifest().hasInt8() ? List.of(Precision.FLOAT, Precision.INT8) : List.of(Precision.FLOAT)) {
            try (OctGrader grader =
                    OctGrader.builder().bundle(bundle).precision(precision).build()) {
                spec.commandLine()
                        .getOut()
                        .println(path + ": passes in " + grader.provenance().precision() + ", SHA-256 "
                                + bundle.digest());
            }
        }
        return 0;
    }

    private static Bundle selfContained(Path folder) {
        Bundle draft = Bundle.draft(folder);
        List<Graph> members = draft.manifest().biomarkers().members();
        Map<String, byte[]> graphs = new HashMap<>();
        for (String name : draft.manifest().graphFiles()) {
            ExportedGraph graph = new ExportedGraph(folder.resolve(name), draft.file(name));
            if (members.stream().anyMatch(member -> member.floatFile().equals(name))) {
                graph.requireLogits();
            }
            graphs.put(name, graph.selfContained());
        }
        return draft.with(draft.manifest(), graphs);
    }
}
