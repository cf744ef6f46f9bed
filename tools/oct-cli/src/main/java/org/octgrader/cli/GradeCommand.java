package org.octgrader.cli;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.io.Writer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.Callable;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.octgrader.commands.Commands;
import org.octgrader.commands.ScanOptions;
import org.octgrader.errors.InputException;
import org.octgrader.errors.MissingInputException;
import org.octgrader.errors.UnsupportedInputException;
import org.octgrader.inference.OctGrader;
import org.octgrader.io.OctFile;
import org.octgrader.io.OctFiles;
import org.octgrader.scan.OctVolume;
import org.octgrader.scan.SeriesInfo;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;
import picocli.CommandLine.Spec;

@Command(
        name = "grade",
        mixinStandardHelpOptions = true,
        description = {
            "Finds the biomarkers of each B-scan, and stages each volume.",
            "A scan that cannot be read is reported, the others are graded, and the status is 2."
        })
final class GradeCommand implements Callable<Integer> {
    @Spec
    CommandSpec spec;

    @Parameters(
            arity = "1..*",
            paramLabel = "PATH",
            description = "A vendor file, an image, or a folder of same-sized images that form one volume.")
    List<Path> paths;

    @Option(names = "--csv", paramLabel = "FILE", description = "Write a row for each B-scan; - is standard output.")
    @Nullable
    Path csv;

    @Option(names = "--json", paramLabel = "FILE", description = "Write a line for each scan; - is standard output.")
    @Nullable
    Path json;

    @Option(names = "--report", paramLabel = "DIR", description = "Write an HTML page for each scan.")
    @Nullable
    Path report;

    @Mixin
    ScanOptions scans;

    @Option(names = "--patient", description = "Name the patient and the time of the scan in the report.")
    boolean identify;

    @Mixin
    GraderOptions options;

    private boolean anyFailed;

    @Override
    public Integer call() throws IOException {
        List<Path> files = paths.stream()
                .flatMap(path -> scans.each()
                        ? orReport(path, () -> contents(path)).orElse(List.of()).stream()
                        : Stream.of(path))
                .toList();
        try (Outputs outputs = new Outputs(spec.commandLine().getOut(), inputs(files))) {
            Writer rows = csv == null ? null : outputs.text(csv);
            Writer lines = json == null ? null : outputs.text(json);
            try (OctGrader grader = options.open()) {
                GradeWriter writer = new GradeWriter(
                        spec.commandLine(), rows, lines, report == null ? null : reporter(report, grader));
                GradingQueue queue = new GradingQueue(grader, 2 * options.threads, writer, this::reportBadScan);
                for (Path path : files) {
                    enqueue(path, queue);
                }
                queue.finish();
                anyFailed |= writer.lostAReport();
                if (writer.wroteAny()) {
                    outputs.commit();
                }
            }
        }
        return anyFailed ? Commands.BAD_INPUT : 0;
    }

    private void enqueue(Path path, GradingQueue queue) throws IOException {
        Optional<OctFile> file = orReport(path, () -> OctFiles.open(path));
        for (SeriesInfo series :
                file.flatMap(open -> orReport(path, open::series)).orElse(List.of())) {
            queue.add(
                    path.toString(), series, () -> withVendor(file.orElseThrow().read(series.series())));
        }
    }

    /** Reports are drawn on the grader's threads, so that --threads bounds them too. */
    private GradeWriter.Reporter reporter(Path folder, OctGrader grader) {
        Reports reports = new Reports(folder, identify);
        return (scan, volume) -> grader.runOnThreads(() -> {
            try {
                return reports.write(scan, volume);
            } catch (IOException e) {
                throw new UncheckedIOException(e.getMessage(), e);
            }
        });
    }

    private <T> Optional<T> orReport(Path path, Supplier<T> reading) {
        try {
            return Optional.of(reading.get());
        } catch (InputException | OutOfMemoryError e) {
            reportBadScan(path.toString(), e);
            return Optional.empty();
        }
    }

    private void reportBadScan(String path, Throwable failure) {
        Commands.report(
                failure instanceof OutOfMemoryError
                        ? new UnsupportedInputException(
                                path, "needs more memory than is free", Commands.RAISE_THE_HEAP, failure)
                        : failure,
                spec.commandLine().getErr());
        anyFailed = true;
    }

    private OctVolume withVendor(OctVolume volume) {
        return volume.vendor().isPresent()
                ? volume
                : volume.toBuilder(volume.bScans()).vendor(scans.vendor()).build();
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
