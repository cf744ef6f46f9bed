package org.octgrader.benchmarks.routes;

import com.fasterxml.jackson.databind.ObjectMapper;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import org.octgrader.benchmarks.support.Scans;
import org.octgrader.grading.Label;
import org.octgrader.inference.OctGrader;
import org.octgrader.inference.Precision;
import org.octgrader.io.OctFiles;
import org.octgrader.result.Grading;

/**
 * Our side of the comparison, with the arguments and the JSON of route.py: {@code JavaRoute default|fast|float BUNDLE
 * SECONDS WARM_UP_FILE FILE...}. Each file after the first is graded again and again for that many seconds.
 */
public final class JavaRoute {
    /** The probabilities are by B-scan and then biomarker; the findings are means of the dropout runs. */
    public record Run(List<Double> milliseconds, List<List<Double>> probabilities, Map<String, Double> findings) {}

    private JavaRoute() {}

    public static void main(String[] arguments) throws IOException {
        List<Run> runs = new ArrayList<>();
        try (OctGrader grader = OctGrader.builder()
                .bundle(Path.of(arguments[1]))
                .threads(2)
                .fast(arguments[0].equals("fast"))
                .precision(arguments[0].equals("float") ? Precision.FLOAT : Precision.AUTO)
                .build()) {
            for (int i = 3; i < arguments.length; i++) {
                runs.add(run(grader, Path.of(arguments[i]), i == 3 ? 0 : Double.parseDouble(arguments[2])));
            }
        }
        System.out.println(new ObjectMapper().writeValueAsString(runs));
    }

    private static Run run(OctGrader grader, Path file, double seconds) {
        List<Double> milliseconds = new ArrayList<>();
        long end = System.nanoTime() + (long) (seconds * 1e9);
        Grading grading;
        do {
            long start = System.nanoTime();
            grading = grader.grade(OctFiles.read(file));
            milliseconds.add((System.nanoTime() - start) / 1e6);
        } while (System.nanoTime() < end);

        List<Label> outputs = grader.bundle().manifest().biomarkers().labels();
        List<List<Double>> probabilities = Scans.whollyGraded(grading).biomarkers().bScans().stream()
                .map(bScan -> outputs.stream()
                        .map(output -> bScan.finding(output).rawProbability().orElseThrow())
                        .toList())
                .toList();
        Map<String, Double> findings = new TreeMap<>();
        grading.staging()
                .findings()
                .forEach((name, finding) ->
                        findings.put(name.name(), finding.runs().mean()));
        return new Run(milliseconds, probabilities, findings);
    }
}
