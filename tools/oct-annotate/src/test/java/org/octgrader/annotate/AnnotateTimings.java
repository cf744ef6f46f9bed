package org.octgrader.annotate;

import com.fasterxml.jackson.databind.JsonNode;
import java.util.Arrays;
import java.util.concurrent.Callable;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.octgrader.io.OctImages;
import org.octgrader.synthetic.SyntheticRetina;

/** Prints the timings in docs/annotation.md. It runs only when named: {@code -Dtest=AnnotateTimings}. */
class AnnotateTimings extends ServedFolder {
    private static final int B_SCANS = 49;

    @ParameterizedTest
    @CsvSource({"4, 512, 496", "2000, 16, 16"})
    void time(int volumes, int width, int height) throws Exception {
        System.out.printf("%n%d volumes of %d B-scans of %d x %d%n", volumes, B_SCANS, width, height);
        for (int seed = 0; seed < volumes; seed++) {
            OctImages.writeTiff(SyntheticRetina.of(seed).volume(B_SCANS, width, height), folder.resolve(seed + ".tif"));
        }
        Callable<?> restart = () -> {
            start(options -> options.gradersPerScan(3));
            return server;
        };
        print("first start", 1, restart);
        coordinator.addGrader("A");
        coordinator.addGrader("B");
        Client before = coordinator.addGrader("C");
        stop();
        try (Database database = new Database(table("grades.sqlite"))) {
            int grades = database.update("""
                    INSERT INTO task (grader, item, state, turn, touched, labels)
                    SELECT grader.id, item.id, 'graded', item.id, 0, iif(random() % 3, 'DRUSEN', iif(whole, 'MNV', 'SRF'))
                    FROM grader, item WHERE grader.id < 3 AND volume % 2""");
            System.out.println(grades + " grades by A and B");
        }
        print("restart", 1, restart);
        Client grader = afterRestart(before);
        print("save, and ask for more", 100, () -> {
            JsonNode task = grader.tasks().get(0);
            return grader.save(task, "DRUSEN").json();
        });
        String scan = "scans/" + grader.tasks().at("/0/scan/id") + "/";
        print("first B-scan of a volume", 1, () -> grader.send("GET", scan + 0, null));
        print("another B-scan", 50, () -> grader.send("GET", scan + 1, null));
        print("progress", 3, () -> coordinator.get("overview"));
        print("list of scans", 3, () -> coordinator.get("scans"));
        print("agreement", 3, () -> coordinator.get("agreement"));
        print("first export", 1, () -> coordinator.post("export"));
        print("another export", 1, () -> coordinator.post("export"));
    }

    private static void print(String what, int times, Callable<?> action) throws Exception {
        double[] milliseconds = new double[times];
        for (int i = 0; i < times; i++) {
            long start = System.nanoTime();
            action.call();
            milliseconds[i] = (System.nanoTime() - start) / 1e6;
        }
        Arrays.sort(milliseconds);
        System.out.printf(
                "%-28s median %8.1f ms, worst %8.1f ms%n", what, milliseconds[times / 2], milliseconds[times - 1]);
    }
}
