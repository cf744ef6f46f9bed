package org.octgrader.cli.scans;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.octgrader.cli.common.GraderOptions;
import org.octgrader.cli.common.Outputs;
import org.octgrader.commands.Commands;
import org.octgrader.commands.ScanOptions;
import org.octgrader.errors.InputException;
import org.octgrader.errors.MissingInputException;
import org.octgrader.errors.UnsupportedInputException;
import org.octgrader.inference.OctGrader;
import org.octgrader.io.OctFile;
import org.octgrader.io.OctFiles;
import org.octgrader.scan.Laterality;
import org.octgrader.scan.SeriesInfo;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Parameters;
import picocli.CommandLine.Spec;

/** The scans that a command is given. One that cannot be read is reported, and the others go on. */
final class ScanBatch {
    @Spec(Spec.Target.MIXEE)
    CommandSpec spec;

    @Parameters(
            arity = "1..*",
            paramLabel = "PATH",
            description = "A vendor file, an image, or a folder of same-sized images that form one volume.")
    List<Path> paths;

    @Mixin
    ScanOptions scans;

    @Mixin
    GraderOptions options;

    private @Nullable List<Path> listed;
    private boolean anyFailed;

    /** Returns outputs that cannot replace a scan or the bundle. The caller closes them. */
    Outputs outputs() throws IOException {
        return new Outputs(spec.commandLine().getOut(), inputs(files()));
    }

    /** Grades every series, and hands the results on in order. {@code eye} is for files that do not say. */
    void grade(OctGrader grader, @Nullable Laterality eye, GradingQueue.Sink sink) throws IOException {
        GradingQueue queue = new GradingQueue(grader, 2 * options.threads, sink, this::reportBadScan);
        for (Path path : files()) {
            Optional<OctFile> file = orReport(path, () -> OctFiles.open(path));
            for (SeriesInfo series :
                    file.flatMap(open -> orReport(path, open::series)).orElse(List.of())) {
                queue.add(
                        path.toString(),
                        series,
                        () -> file.orElseThrow().read(series.series()).assuming(scans.spacing(), scans.vendor(), eye));
            }
        }
        queue.finish();
    }

    /** Returns the command's exit status. */
    int status() {
        return anyFailed ? Commands.BAD_INPUT : 0;
    }

    private List<Path> files() {
        if (listed == null) {
            listed = paths.stream()
                    .flatMap(path -> scans.each()
                            ? orReport(path, () -> contents(path)).orElse(List.of()).stream()
                            : Stream.of(path))
                    .toList();
        }
        return listed;
    }

    private <T> Optional<T> orReport(Path path, Supplier<T> reading) {
        try {
            return Optional.of(reading.get());
        } catch (InputException | OutOfMemoryError e) {
            reportBadScan(path.toString(), e);
            return Optional.empty();
        }
    }

    void reportBadScan(String path, Throwable failure) {
        Commands.report(
                failure instanceof OutOfMemoryError
                        ? new UnsupportedInputException(
                                path, "needs more memory than is free", Commands.RAISE_THE_HEAP, failure)
                        : failure,
                spec.commandLine().getErr());
        anyFailed = true;
    }

    private List<Path> inputs(List<Path> files) throws IOException {
        List<Path> inputs = new ArrayList<>(files);
        Path bundle = options.bundle.path().orElse(null);
        if (bundle != null && Files.isDirectory(bundle) && Files.isReadable(bundle)) {
            try (Stream<Path> models = Files.list(bundle)) {
                models.forEach(inputs::add);
            }
        } else if (bundle != null) {
            inputs.add(bundle);
        }
        return inputs;
    }

    private static List<Path> contents(Path path) {
        List<Path> files = Files.isDirectory(path) ? OctFiles.scanFiles(path) : List.of(path);
        if (files.isEmpty()) {
            throw new MissingInputException(
                    path.toString(), "holds no scan", "Give a folder with scans directly in it");
        }
        return files;
    }
}
