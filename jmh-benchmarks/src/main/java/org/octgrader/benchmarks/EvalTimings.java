package org.octgrader.benchmarks;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.function.DoubleSupplier;
import org.octgrader.eval.metrics.RocCurve;
import org.octgrader.eval.study.GraderStudy;
import org.octgrader.eval.study.Majority;
import org.octgrader.eval.study.StudyOptions;
import org.octgrader.io.LabelTables;
import org.octgrader.labels.LabelTable;

/** The Java side of jmh-benchmarks/peers/eval/side_by_side.py, which writes the inputs and runs this. */
public final class EvalTimings {
    private EvalTimings() {}

    /** Takes the folder of inputs. Prints, for each task, its name, result, first time and median time in seconds. */
    public static void main(String[] args) throws IOException {
        Path folder = Path.of(args[0]);
        List<String> lines = Files.readAllLines(folder.resolve("scores.txt"));
        boolean[] truth = new boolean[lines.size()];
        double[] scores = new double[lines.size()];
        for (int i = 0; i < truth.length; i++) {
            truth[i] = lines.get(i).startsWith("1");
            scores[i] = Double.parseDouble(lines.get(i).substring(2));
        }
        lines.clear();
        time("auc", 15, () -> RocCurve.of(truth, scores).auc().orElseThrow());

        LabelTable grades = LabelTables.read(folder.resolve("grades.csv"));
        StudyOptions options = StudyOptions.DEFAULTS.withKeepUnagreed(true);
        time(
                "bootstrap",
                7,
                () -> GraderStudy.of(grades, options)
                        .meanKappa(Majority.LEAVE_OUT)
                        .mean()
                        .orElseThrow());
    }

    private static void time(String name, int runs, DoubleSupplier task) {
        double[] seconds = new double[runs];
        double result = 0;
        for (int run = 0; run < runs; run++) {
            long start = System.nanoTime();
            result = task.getAsDouble();
            seconds[run] = (System.nanoTime() - start) / 1e9;
        }
        double first = seconds[0];
        Arrays.sort(seconds);
        System.out.println(name + " " + result + " " + first + " " + seconds[runs / 2]);
    }
}
