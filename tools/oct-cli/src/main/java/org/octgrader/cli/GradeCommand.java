package org.octgrader.cli;

import java.io.IOException;
import java.io.PrintWriter;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.Callable;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.octgrader.errors.InputException;
import org.octgrader.errors.MissingInputException;
import org.octgrader.inference.OctGrader;
import org.octgrader.io.OctFile;
import org.octgrader.io.OctFiles;
import org.octgrader.io.Results;
import org.octgrader.result.GradedScan;
import org.octgrader.scan.OctVolume;
import org.octgrader.scan.Vendor;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.ParameterException;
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

    @Option(names = "--each", description = "Grade the files of a folder apart.")
    boolean each;

    @Option(names = "--csv", paramLabel = "FILE", description = "Write a row for each B-scan; - is standard output.")
    @Nullable
    Path csv;

    @Option(names = "--json", paramLabel = "FILE", description = "Write a line for each scan; - is standard output.")
    @Nullable
    Path json;

    @Option(names = "--report", paramLabel = "DIR", description = "Write an HTML page for each scan.")
    @Nullable
    Path report;

    @Option(
            names = "--vendor",
            paramLabel = "MAKE",
            description = "The make, where a file does not say: ${COMPLETION-CANDIDATES}.")
    @Nullable
    Vendor vendor;

    @Option(names = "--patient", description = "Name the patient and the time of the scan in the report.")
    boolean identify;

    @Mixin
    GraderOptions options;

    private int graded;
    private int failed;

    @Override
    public Integer call() throws IOException {
        if (csv != null
                && json != null
                && csv.toAbsolutePath().normalize().equals(json.toAbsolutePath().normalize())) {
            throw new ParameterException(spec.commandLine(), "--csv and --json need different files");
        }
        List<Path> scans = paths.stream()
                .flatMap(path -> each ? contents(path) : Stream.of(path))
                .toList();
        PrintWriter out = spec.commandLine().getOut();
        try (Output rows = csv == null ? null : Output.open(csv, out, inputs());
                Output lines = json == null ? null : Output.open(json, out, inputs());
                OctGrader grader = options.open()) {
            Reports reports = report == null ? null : new Reports(report, grader, identify);
            GradingQueue queue = new GradingQueue(
                    grader, 2 * options.threads, (scan, volume) -> write(scan, volume, rows, lines, reports));
            for (Path path : scans) {
                enqueue(path, queue);
            }
            queue.finish();
            for (Output output : Stream.concat(Stream.ofNullable(rows), Stream.ofNullable(lines))
                    .toList()) {
                if (graded > 0) {
                    output.commit();
                }
            }
        }
        return failed == 0 ? 0 : Commands.BAD_INPUT;
    }

    private void enqueue(Path path, GradingQueue queue) throws IOException {
        Optional<OctFile> file = orReport(() -> OctFiles.open(path));
        for (int series = 0; file.isPresent() && series < file.get().series().size(); series++) {
            int number = series;
            Optional<OctVolume> volume = orReport(() -> file.get().read(number));
            if (volume.isPresent()) {
                queue.add(path.toString(), withVendor(volume.get()));
            }
        }
    }

    private <T> Optional<T> orReport(Supplier<T> reading) {
        try {
            return Optional.of(reading.get());
        } catch (InputException e) {
            spec.commandLine().getErr().println("oct: " + e.getMessage());
            failed++;
            return Optional.empty();
        }
    }

    private OctVolume withVendor(OctVolume volume) {
        return vendor == null || volume.vendor().isPresent()
                ? volume
                : volume.toBuilder(volume.bScans()).vendor(vendor).build();
    }

    private void write(
            GradedScan scan, OctVolume volume, @Nullable Output rows, @Nullable Output lines, @Nullable Reports reports)
            throws IOException {
        if (rows != null) {
            if (graded == 0) {
                Results.writeCsvHeader(rows.writer());
            }
            Results.writeCsvRows(scan, rows.writer());
        }
        if (lines != null) {
            lines.writer().write(Results.toJson(scan) + "\n");
        }
        if (rows == null && lines == null) {
            String series = volume.series() == 0 ? "" : ", series " + volume.series();
            spec.commandLine()
                    .getOut()
                    .println(scan.image() + series + "\n"
                            + scan.grading().toString().indent(2).stripTrailing());
        }
        if (reports != null) {
            spec.commandLine().getErr().println("Report: " + reports.write(scan, volume));
        }
        graded++;
    }

    /** Returns every file that is read, which no output may replace. */
    private List<Path> inputs() {
        List<Path> inputs = new ArrayList<>(paths);
        paths.stream().filter(Files::isDirectory).map(OctFiles::scanFiles).forEach(inputs::addAll);
        if (options.bundle != null) {
            inputs.addAll(List.of(options.bundle, options.bundle.resolve("bundle.json")));
        }
        return inputs;
    }

    private static Stream<Path> contents(Path path) {
        List<Path> files = Files.isDirectory(path) ? OctFiles.scanFiles(path) : List.of(path);
        if (files.isEmpty()) {
            throw new MissingInputException(
                    path.toString(), "holds no scan", "Give a folder with scans directly in it");
        }
        return files.stream();
    }
}
