package org.octgrader.cli;

import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.concurrent.Callable;
import org.octgrader.eval.report.StudyReport;
import org.octgrader.eval.study.Evaluation;
import org.octgrader.eval.study.StudyOptions;
import org.octgrader.io.LabelTables;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Parameters;

@Command(
        name = "evaluate",
        mixinStandardHelpOptions = true,
        description = "Scores a model's predictions against reference grades.")
final class EvaluateCommand implements Callable<Integer> {
    @Parameters(
            index = "0",
            paramLabel = "PREDICTIONS.csv",
            description = "What 'oct grade --csv' wrote, or any table of probabilities.")
    private Path predictions;

    @Parameters(index = "1", paramLabel = "TRUTH.csv", description = "The grades. Several graders of an image vote.")
    private Path truth;

    @Mixin
    private StudyFlags flags;

    @Override
    public Integer call() throws IOException {
        StudyOptions options = flags.options();
        Evaluation evaluation = Evaluation.of(LabelTables.read(predictions), LabelTables.read(truth), options);
        flags.publish(
                StudyReport.of(evaluation),
                StudyJson.of(evaluation),
                evaluation.warnings(),
                List.of(predictions, truth));
        return 0;
    }
}
