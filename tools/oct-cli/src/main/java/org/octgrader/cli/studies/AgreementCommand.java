package org.octgrader.cli.studies;

import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.concurrent.Callable;
import org.jspecify.annotations.Nullable;
import org.octgrader.eval.report.StudyReport;
import org.octgrader.eval.study.GraderStudy;
import org.octgrader.eval.study.StudyOptions;
import org.octgrader.labels.LabelTable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(
        name = "agreement",
        mixinStandardHelpOptions = true,
        description = "Measures how well graders agree with each other and with their majority.")
public final class AgreementCommand implements Callable<Integer> {
    @Parameters(
            paramLabel = "GRADES.csv",
            description = "A row for each image and grader, and a column for each label.")
    private Path grades;

    @Option(
            names = "--predictions",
            paramLabel = "FILE",
            description = "Set a model among the graders, from the CSV or .json file that 'oct grade' wrote.")
    private @Nullable Path predictions;

    @Option(names = "--keep-unagreed", description = "Keep the images on which no biomarker won the vote.")
    private boolean keepUnagreed;

    @Mixin
    private StudyFlags flags;

    @Override
    public Integer call() throws IOException {
        StudyOptions options = flags.options().withKeepUnagreed(keepUnagreed);
        LabelTable table = flags.readGrades(grades);
        GraderStudy study = predictions == null
                ? GraderStudy.of(table, options)
                : GraderStudy.of(table, flags.readPredictions(predictions), options);
        List<Path> inputs = predictions == null ? List.of(grades) : List.of(grades, predictions);
        flags.publish(StudyReport.of(study), StudyJson.of(study), study.warnings(), inputs);
        return 0;
    }
}
