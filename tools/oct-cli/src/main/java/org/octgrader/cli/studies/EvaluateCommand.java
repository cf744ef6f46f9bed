package org.octgrader.cli.studies;

import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.concurrent.Callable;
import org.jspecify.annotations.Nullable;
import org.octgrader.eval.report.StudyReport;
import org.octgrader.eval.study.Evaluation;
import org.octgrader.eval.study.StudyOptions;
import org.octgrader.labels.LabelTable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(
        name = "evaluate",
        mixinStandardHelpOptions = true,
        description = "Scores a model's predictions against reference grades.")
public final class EvaluateCommand implements Callable<Integer> {
    @Parameters(
            index = "0",
            paramLabel = "PREDICTIONS",
            description = "The CSV or .json file that 'oct grade' wrote, or any table of probabilities.")
    private Path predictions;

    @Parameters(index = "1", paramLabel = "TRUTH.csv", description = "The grades. Several graders of an image vote.")
    private Path truth;

    @Option(
            names = "--compare",
            paramLabel = "PREDICTIONS",
            description = "Compare the AUCs with these by DeLong's test.")
    private @Nullable Path other;

    @Mixin
    private StudyFlags flags;

    @Override
    public Integer call() throws IOException {
        StudyOptions options = flags.options();
        LabelTable model = flags.readPredictions(predictions);
        LabelTable grades = flags.readGrades(truth);
        Evaluation evaluation = other == null
                ? Evaluation.of(model, grades, options)
                : Evaluation.comparing(model, flags.readPredictions(other), grades, options);
        flags.publish(
                StudyReport.of(evaluation),
                StudyJson.of(evaluation),
                evaluation.warnings(),
                other == null ? List.of(predictions, truth) : List.of(predictions, other, truth));
        return 0;
    }
}
