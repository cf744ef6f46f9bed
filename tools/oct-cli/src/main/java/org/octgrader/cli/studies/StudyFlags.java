package org.octgrader.cli.studies;

import com.fasterxml.jackson.core.json.JsonWriteFeature;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import com.fasterxml.jackson.databind.ObjectWriter;
import java.io.IOException;
import java.io.PrintWriter;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import org.octgrader.cli.common.LabelOption;
import org.octgrader.cli.common.Outputs;
import org.octgrader.commands.Commands;
import org.octgrader.eval.report.StudyReport;
import org.octgrader.eval.study.StudyOptions;
import org.octgrader.eval.study.StudyWarning;
import org.octgrader.io.LabelTables;
import org.octgrader.io.ResultTables;
import org.octgrader.io.Results;
import org.octgrader.labels.LabelTable;
import org.octgrader.result.GradedScan;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.Spec;

/** The options and outputs that {@code agreement} and {@code evaluate} share. */
final class StudyFlags {
    @Spec(Spec.Target.MIXEE)
    private CommandSpec spec;

    @Option(names = "--json", paramLabel = "FILE", description = "Write every figure as JSON; - is standard output.")
    private @Nullable Path json;

    @Option(names = "--report", paramLabel = "DIR", description = "Write study.html, and its plots as SVG and PNG.")
    private @Nullable Path reportFolder;

    @Option(
            names = "--bootstrap",
            paramLabel = "N",
            description = "Resamples of patients for each interval; 0 for none. Default: ${DEFAULT-VALUE}.")
    private int samples = StudyOptions.DEFAULTS.bootstrapSamples();

    @Option(names = "--seed", paramLabel = "N", description = "Seed of the resamples. Default: ${DEFAULT-VALUE}.")
    private long seed = StudyOptions.DEFAULTS.seed();

    @Option(
            names = "--threshold",
            paramLabel = "LABEL=P",
            description = "Call a label present from this probability. Default: the 'present' column, or else 0.5.")
    private Map<String, Double> thresholds = new LinkedHashMap<>();

    @Option(
            names = "--group",
            paramLabel = "COLUMN",
            description = "Count the model's calls by this column of the grades. Default: ${DEFAULT-VALUE}.")
    private String groupColumn = StudyOptions.DEFAULTS.groupColumn();

    @Option(names = "--volumes", description = "Study the rows for whole volumes: MNV, MA, DRUSEN and NORMAL.")
    private boolean volumes;

    @Mixin
    private LabelOption own;

    LabelTable readGrades(Path file) {
        return own.readGrades(file);
    }

    /** Reads a CSV table of probabilities, or the JSON results of {@code oct grade}. */
    LabelTable readPredictions(Path file) {
        if (!isJson(file)) {
            return LabelTables.read(file, own.labels);
        }
        List<GradedScan> results = Results.readJsonLines(file);
        LabelTable table = volumes ? ResultTables.ofVolumes(results) : ResultTables.of(results);
        return new LabelTable(file.toString(), table.labels(), table.rows(), table.noteColumns());
    }

    private static boolean isJson(Path file) {
        return file.toString().toLowerCase(Locale.ROOT).matches("(?s).*\\.(jsonl?|ndjson)");
    }

    StudyOptions options() {
        return Commands.checked(spec, () -> {
            StudyOptions options = StudyOptions.DEFAULTS
                    .withBootstrap(samples, seed)
                    .withGroupColumn(groupColumn)
                    .withVolumes(volumes);
            for (Map.Entry<String, Double> threshold : thresholds.entrySet()) {
                options = options.withThreshold(threshold.getKey(), threshold.getValue());
            }
            return options;
        });
    }

    void publish(StudyReport report, JsonNode figures, List<StudyWarning> warnings, List<Path> inputs)
            throws IOException {
        PrintWriter out = spec.commandLine().getOut();
        try (Outputs outputs = new Outputs(out, inputs)) {
            if (reportFolder != null) {
                for (Map.Entry<String, byte[]> file : report.files().entrySet()) {
                    outputs.write(reportFolder.resolve(file.getKey()), draft -> Files.write(draft, file.getValue()));
                }
            }
            if (json != null) {
                // Escaped, a grader's name survives a terminal that is not UTF-8.
                ObjectWriter pretty =
                        new ObjectMapper().writerWithDefaultPrettyPrinter().with(JsonWriteFeature.ESCAPE_NON_ASCII);
                outputs.text(json).write(pretty.writeValueAsString(figures) + "\n");
            }
            outputs.commit();
        }
        if (reportFolder != null) {
            spec.commandLine().getErr().println("Wrote " + reportFolder.resolve("study.html"));
        }
        warnings.forEach(warning -> spec.commandLine().getErr().println("oct: warning: " + warning));
        if (!Outputs.STANDARD_OUTPUT.equals(json)) {
            out.print(report);
        }
        out.flush();
    }
}
