package org.octgrader.cli.scans;

import java.io.IOException;
import java.io.PrintWriter;
import java.nio.file.Path;
import java.time.Duration;
import java.util.concurrent.Callable;
import org.jspecify.annotations.Nullable;
import org.octgrader.cli.common.GraderOptions;
import org.octgrader.cohort.Cohort;
import org.octgrader.cohort.CohortProgress;
import org.octgrader.cohort.CohortSummary;
import org.octgrader.cohort.scan.Screening;
import org.octgrader.commands.Commands;
import org.octgrader.commands.ScanOptions;
import org.octgrader.commands.ScreeningOptions;
import org.octgrader.errors.UnsupportedInputException;
import org.octgrader.inference.OctGrader;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;
import picocli.CommandLine.Spec;

@Command(
        name = "cohort",
        mixinStandardHelpOptions = true,
        description = {
            "Grades a whole archive, and finds when each eye converted.",
            "A bad file is a row in failures.csv. After any interruption, the same command resumes."
        })
public final class CohortCommand implements Callable<Integer> {
    private static final long NANOS_BETWEEN_LINES = Duration.ofSeconds(5).toNanos();

    @Spec
    CommandSpec spec;

    @Parameters(
            paramLabel = "SOURCE",
            description =
                    "A folder, searched to any depth, or a manifest CSV with the columns path, patient, eye, date.")
    Path source;

    @Option(names = "--out", required = true, paramLabel = "DIR", description = "The folder for the results.")
    Path out;

    @Option(
            names = "--key",
            paramLabel = "FILE",
            description = "The key and look-up table of the pseudonyms; DIR.key.csv, beside DIR, by default.")
    @Nullable
    Path key;

    @Option(names = "--no-pseudonyms", description = "Write the real patient ids and paths.")
    boolean noPseudonyms;

    @Option(names = "--no-pictures", description = "Keep B-scan pictures out of the results.")
    boolean noPictures;

    @Option(
            names = "--pictured-scans",
            paramLabel = "N",
            description =
                    "How many scans' reports show their B-scans, those to review first; ${DEFAULT-VALUE} by default.")
    int picturedScans = Cohort.PICTURED_SCANS;

    @Option(names = "--measure", description = "Also measure each scan, and give each eye its rates of change.")
    boolean measure;

    @Mixin
    ScreeningOptions thresholds;

    @Mixin
    ScanOptions scans;

    @Mixin
    GraderOptions options;

    private long lastLine = System.nanoTime();

    @Override
    public Integer call() throws IOException {
        Cohort cohort = cohort();
        CohortSummary summary;
        try (OctGrader grader = options.open()) {
            summary = cohort.grade(grader);
        }
        PrintWriter printed = spec.commandLine().getOut();
        printed.println(summary);
        printed.println("Report: " + out.resolve("index.html"));
        printed.println("Key and look-up table, to keep and not to share: " + cohort.keyFile());
        if (summary.scans() == 0) {
            throw new UnsupportedInputException(
                    source.toString(), "has no scan that could be graded", "See " + out.resolve("failures.csv"));
        }
        return 0;
    }

    private Cohort cohort() {
        Screening screening = Commands.checked(spec, thresholds::screening);
        Cohort cohort = Cohort.of(source, out)
                .pseudonyms(!noPseudonyms)
                .pictures(!noPictures)
                .each(scans.each())
                .vendor(scans.vendor())
                .spacing(scans.spacing())
                .measure(measure)
                .screening(screening.policy())
                .progress(this::show);
        Commands.checked(spec, () -> cohort.picturedScans(picturedScans));
        screening.leastQuality().ifPresent(cohort::leastQuality);
        return key == null ? cohort : cohort.keyFile(key);
    }

    private void show(CohortProgress progress) {
        boolean firstOrLast = progress.timeLeft().isEmpty() || progress.done() == progress.total();
        if (firstOrLast || System.nanoTime() - lastLine > NANOS_BETWEEN_LINES) {
            spec.commandLine().getErr().println(progress);
            lastLine = System.nanoTime();
        }
    }
}
