package org.octgrader.cli.scans;

import java.io.IOException;
import java.io.Writer;
import java.nio.file.Path;
import java.time.temporal.ChronoUnit;
import java.util.List;
import java.util.Locale;
import java.util.OptionalLong;
import java.util.concurrent.Callable;
import org.jspecify.annotations.Nullable;
import org.octgrader.cli.common.GraderOptions;
import org.octgrader.cli.common.Outputs;
import org.octgrader.commands.SpacingOption;
import org.octgrader.errors.UnsupportedInputException;
import org.octgrader.inference.OctGrader;
import org.octgrader.io.MapPictures;
import org.octgrader.io.MeasurementResults;
import org.octgrader.io.OctFiles;
import org.octgrader.measure.Measurer;
import org.octgrader.measurement.Change;
import org.octgrader.measurement.EnFaceMap;
import org.octgrader.measurement.Measurements;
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
        name = "change",
        mixinStandardHelpOptions = true,
        description = "Aligns two scans of one eye, and measures what changed. Scans that do not align are refused.")
public final class ChangeCommand implements Callable<Integer> {
    @Spec
    CommandSpec spec;

    @Parameters(index = "0", paramLabel = "EARLIER", description = "The earlier scan.")
    Path earlier;

    @Parameters(index = "1", paramLabel = "LATER", description = "The later scan.")
    Path later;

    @Option(
            names = "--series",
            paramLabel = "N",
            split = ",",
            description = "The series of each file, such as 0,2, where a file has several.")
    List<Integer> series = List.of();

    @Option(
            names = "--days",
            paramLabel = "N",
            description = "The days between the scans; by default from their dates.")
    @Nullable
    Long days;

    @Option(names = "--json", paramLabel = "FILE", description = "Write one line of JSON; - is standard output.")
    @Nullable
    Path json;

    @Option(names = "--maps", paramLabel = "DIR", description = "Write a PNG of each difference map.")
    @Nullable
    Path maps;

    @Option(
            names = "--vendor",
            paramLabel = "MAKE",
            description = "The make, where a file does not say: ${COMPLETION-CANDIDATES}.")
    @Nullable
    Vendor vendor;

    @Mixin
    SpacingOption spacing;

    @Mixin
    MeasurerOptions measuring;

    @Mixin
    GraderOptions options;

    @Override
    public Integer call() throws IOException {
        if (!series.isEmpty() && series.size() != 2) {
            throw new ParameterException(spec.commandLine(), "--series takes two numbers, such as 0,2");
        }
        if (days != null && (days < 0 || days > 36_500)) {
            throw new ParameterException(spec.commandLine(), "--days is from 0 to 36500, not " + days);
        }
        try (Outputs outputs = new Outputs(spec.commandLine().getOut(), List.of(earlier, later));
                OctGrader grader = options.open()) {
            Writer out = outputs.text(json == null ? Outputs.STANDARD_OUTPUT : json);
            OctVolume first = read(grader, earlier, 0);
            OctVolume second = read(grader, later, 1);
            OptionalLong interval = interval(first, second);
            Change change = Measurer.compare(measure(grader, first), measure(grader, second));
            out.append(
                            json == null
                                    ? text(change, interval)
                                    : MeasurementResults.toJson(earlier.toString(), later.toString(), change, interval))
                    .append('\n');
            for (EnFaceMap map : change.maps()) {
                if (maps != null) {
                    String name = (map.kind() == EnFaceMap.Kind.LESION
                            ? "area-" + map.title()
                            : map.kind().name().toLowerCase(Locale.ROOT).replace('_', '-'));
                    outputs.write(maps.resolve(name + ".png"), draft -> MapPictures.write(change, map, draft));
                }
            }
            outputs.commit();
        }
        return 0;
    }

    private OctVolume read(OctGrader grader, Path path, int position) {
        return grader.runOnThreads(
                        () -> series.isEmpty() ? OctFiles.read(path) : OctFiles.read(path, series.get(position)))
                .assuming(spacing.spacing(), vendor, measuring.eye);
    }

    private Measurements measure(OctGrader grader, OctVolume volume) {
        var grading = grader.grade(volume);
        return grader.runOnThreads(() -> measuring.measurer().measure(volume, grading));
    }

    private OptionalLong interval(OctVolume first, OctVolume second) {
        if (days != null) {
            return OptionalLong.of(days);
        }
        if (first.acquisitionTime().isEmpty() || second.acquisitionTime().isEmpty()) {
            return OptionalLong.empty();
        }
        long between = ChronoUnit.DAYS.between(
                first.acquisitionTime().get().date(),
                second.acquisitionTime().get().date());
        if (between < 0) {
            throw new UnsupportedInputException(
                    later.toString(), "is dated before " + earlier, "Give the earlier scan first, or state --days");
        }
        return OptionalLong.of(between);
    }

    private static String text(Change change, OptionalLong interval) {
        return change + "\n\n"
                + (interval.isPresent()
                        ? "Over " + interval.getAsLong() + " days:\n" + change.rates(interval.getAsLong())
                        : "No rates: the scans have no dates. State --days.");
    }
}
