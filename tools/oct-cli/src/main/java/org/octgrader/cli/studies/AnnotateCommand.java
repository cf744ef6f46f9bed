package org.octgrader.cli.studies;

import java.io.IOException;
import java.io.PrintWriter;
import java.net.InetAddress;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.Callable;
import org.jspecify.annotations.Nullable;
import org.octgrader.annotate.AnnotationServer;
import org.octgrader.annotate.Assistance;
import org.octgrader.cli.common.GraderOptions;
import org.octgrader.commands.Commands;
import org.octgrader.inference.OctGrader;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;
import picocli.CommandLine.Spec;

@Command(
        name = "annotate",
        mixinStandardHelpOptions = true,
        sortOptions = false,
        description = "Serves a folder of scans to graders in their browsers, until it is stopped.")
public final class AnnotateCommand implements Callable<Integer> {
    private static final Duration PROGRESS_INTERVAL = Duration.ofSeconds(3);

    @Spec
    CommandSpec spec;

    @Parameters(paramLabel = "DIR", description = "The scans. The grades are kept in DIR/oct-annotate.")
    Path folder;

    @Option(names = "--port", paramLabel = "N", description = "8417 by default; 0 takes a free one.")
    int port = 8417;

    @Option(
            names = "--host",
            paramLabel = "ADDRESS",
            description = "Listen here, and not only on this machine's loopback.")
    InetAddress host = InetAddress.getLoopbackAddress();

    @Option(names = "--graders-per-scan", paramLabel = "K", description = "1 at first; the folder remembers it.")
    @Nullable
    Integer gradersPerScan;

    @Option(
            names = "--each",
            negatable = true,
            description = "A subfolder's pictures are unrelated B-scans, not a volume; the folder remembers it.")
    @Nullable
    Boolean each;

    @Option(names = "--extents", negatable = true, description = "Ask where each lesion lies; the folder remembers it.")
    @Nullable
    Boolean extents;

    @Option(
            names = "--label",
            paramLabel = "NAME[=DEFINITION]",
            description =
                    "Also ask for a label of your own, such as SHRM. Name each before grading starts; the folder remembers them.")
    List<String> labels = new ArrayList<>();

    @Option(names = "--max-upload", paramLabel = "MB", description = "The largest file to upload; 1024 by default.")
    @Nullable
    Integer maxUpload;

    @Option(names = "--new-link", description = "Replace the coordinator's link.")
    boolean newLink;

    @Option(names = "--suggest", description = "Show a model's calls. The grades then serve for training only.")
    boolean suggest;

    @Option(
            names = "--least-certain-first",
            description = "Deal first what a model is least sure of. For training only, too.")
    boolean leastCertainFirst;

    @Mixin
    GraderOptions model;

    private long lastReport = System.nanoTime();

    @Override
    public Integer call() throws IOException, InterruptedException {
        // The web server's notes on its own start would bury the link.
        System.getProperties().putIfAbsent("org.slf4j.simpleLogger.log.org.eclipse.jetty", "error");
        System.getProperties().putIfAbsent("org.slf4j.simpleLogger.log.io.javalin", "off");
        AnnotationServer.Builder builder = Commands.checked(spec, this::builder);
        if (!suggest && !leastCertainFirst) {
            return serve(builder);
        }
        try (OctGrader grader = model.open()) {
            return serve(builder.assistance(new Assistance(
                    scan -> grader.grade(scan).biomarkers().bScans().get(0),
                    grader.provenance().bundleDigest(),
                    suggest,
                    leastCertainFirst)));
        }
    }

    private AnnotationServer.Builder builder() {
        AnnotationServer.Builder builder = AnnotationServer.on(folder)
                .address(host)
                .newCoordinatorLink(newLink)
                .listener(this::report);
        Optional.ofNullable(gradersPerScan).ifPresent(builder::gradersPerScan);
        Optional.ofNullable(each).ifPresent(builder::picturesApart);
        Optional.ofNullable(maxUpload).ifPresent(builder::maxUploadMegabytes);
        Optional.ofNullable(extents).ifPresent(builder::extents);
        for (String label : labels) {
            String[] parts = label.split("=", 2);
            builder.label(parts[0], parts.length > 1 ? parts[1] : "");
        }
        return builder.port(port);
    }

    private int serve(AnnotationServer.Builder builder) throws IOException, InterruptedException {
        try (AnnotationServer server = builder.start()) {
            PrintWriter err = spec.commandLine().getErr();
            err.println(server.summary());
            if (!host.isLoopbackAddress()) {
                err.println(
                        "The traffic is not encrypted. Outside a network that you trust, put an HTTPS proxy in front.");
            }
            err.println(
                    "Ctrl+C stops the server, and loses no grade. Open the coordinator's link, and keep it to yourself:");
            err.flush();
            PrintWriter out = spec.commandLine().getOut();
            out.println(server.coordinatorLink());
            out.flush();
            server.join();
        }
        return 0;
    }

    private void report(int done, int all) {
        if (System.nanoTime() - lastReport > PROGRESS_INTERVAL.toNanos()) {
            lastReport = System.nanoTime();
            spec.commandLine().getErr().println("Reading new scans: " + done + " of " + all);
        }
    }
}
