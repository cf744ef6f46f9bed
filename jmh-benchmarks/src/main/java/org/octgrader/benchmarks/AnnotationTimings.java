package org.octgrader.benchmarks;

import java.nio.file.Files;
import java.nio.file.Path;
import java.time.InstantSource;
import java.util.Arrays;
import java.util.List;
import org.apache.commons.io.file.PathUtils;
import org.octgrader.annotate.storage.Catalog;
import org.octgrader.annotate.study.Adviser;
import org.octgrader.annotate.study.Answer;
import org.octgrader.annotate.study.OwnLabels;
import org.octgrader.annotate.study.People;
import org.octgrader.annotate.study.Role;
import org.octgrader.annotate.study.Study;
import org.octgrader.annotate.study.Submission;
import org.octgrader.annotate.study.Task;
import org.octgrader.io.OctImages;
import org.octgrader.synthetic.SyntheticRetina;

/**
 * Prints how long the grading tool's work takes, without HTTP, on a study of drawn TIFF volumes of 49 B-scans. The
 * arguments are the number of volumes, and their width and height in pixels. Two graders have graded half of them.
 */
public final class AnnotationTimings {
    private static final int B_SCANS = 49;
    private static final Answer DRUSEN = new Answer(List.of("DRUSEN"), List.of());

    private interface Step {
        void run() throws Exception;
    }

    private AnnotationTimings() {}

    public static void main(String[] arguments) throws Exception {
        int[] size = Arrays.stream(arguments).mapToInt(Integer::parseInt).toArray();
        Path folder = Files.createTempDirectory("annotation-timings");
        try {
            for (int seed = 0; seed < size[0]; seed++) {
                OctImages.writeTiff(
                        SyntheticRetina.of(seed).volume(B_SCANS, size[1], size[2]), folder.resolve(seed + ".tif"));
            }
            print("first start", 1, () -> open(folder).close());
            print("later start", 1, () -> open(folder).close());
            try (Study study = open(folder)) {
                time(study);
            }
        } finally {
            PathUtils.deleteDirectory(folder);
        }
    }

    private static Study open(Path folder) throws Exception {
        Study study = new Study(
                folder, new Study.Choices(2, null, null, new OwnLabels()), Adviser.NONE, InstantSource.system());
        study.catalog.refresh(Catalog.Listener.NONE);
        return study;
    }

    private static void time(Study study) throws Exception {
        People people = new People(study.database, study.settings, false);
        List.of("A", "B").forEach(name -> people.add(name, Role.GRADER));
        people.add("C", Role.TIE_BREAKER);
        int grades = study.database.update("""
                INSERT INTO task (grader, item, state, turn, touched, labels)
                SELECT grader.id, item.id, 'graded', item.id, 0,
                  iif(grader.id = 1 OR item.id % 5, 'DRUSEN', iif(whole, 'MNV', 'SRF'))
                FROM grader, item WHERE grader.id < 3 AND volume % 2""");
        System.out.println(grades + " grades, which differ on a fifth of the B-scans");
        People.Person grader = new People.Person(1, "A", Role.GRADER);
        print("deal a B-scan and save its grade", 90, () -> {
            Task task = study.assignments.next(grader).get(0);
            study.grades.save(grader.id(), task.item(), new Submission(DRUSEN, 1000, task.revision(), "tab"));
            study.progress.tally(grader.id());
        });
        print("count what remains", 3, () -> study.assignments.remaining(grader));
        print("deal to a tie-breaker", 3, () -> study.assignments.next(new People.Person(3, "C", Role.TIE_BREAKER)));
        print("progress", 3, study.progress::totals);
        print("a page of scans", 3, () -> study.scans.find("", 0));
        print("live agreement", 3, study::agreement);
        print("list the disputes", 3, study.disputes::all);
        print("first export", 1, study.export::write);
        print("later export", 1, study.export::write);
    }

    private static void print(String what, int times, Step step) throws Exception {
        double[] milliseconds = new double[times];
        for (int i = 0; i < times; i++) {
            long start = System.nanoTime();
            step.run();
            milliseconds[i] = (System.nanoTime() - start) / 1e6;
        }
        Arrays.sort(milliseconds);
        System.out.printf(
                "%-34s median %8.1f ms, worst %8.1f ms%n", what, milliseconds[times / 2], milliseconds[times - 1]);
    }
}
