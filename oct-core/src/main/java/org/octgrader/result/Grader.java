package org.octgrader.result;

import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.function.Supplier;
import org.octgrader.scan.BScan;
import org.octgrader.scan.OctVolume;

/**
 * Grades scans. {@code OctGrader} is the real one. Code that depends on this interface can be tested with a lambda, which
 * needs no models and no native code:
 *
 * <pre>{@code
 * Grader grader = volume -> MadeUpGradings.staged(Stage.NEOVASCULAR);
 * }</pre>
 *
 * <p>The default methods work on the calling thread, and return futures that are already complete.
 */
@FunctionalInterface
public interface Grader {
    /** Grades a volume, and waits for the result. */
    Grading grade(OctVolume volume);

    /** Grades a lone B-scan, which gets biomarkers and no volume stage. */
    default Grading grade(BScan scan) {
        return grade(OctVolume.of(List.of(scan)));
    }

    /**
     * Starts grading a volume.
     *
     * @throws org.octgrader.errors.GraderBusyException if too much work is waiting
     */
    default CompletableFuture<Grading> gradeAsync(OctVolume volume) {
        return readAndGrade(() -> volume);
    }

    /**
     * Starts reading a volume, as with {@code () -> OctFiles.read(path)}, and then grading it. The future fails with
     * whatever the reading throws.
     *
     * @throws org.octgrader.errors.GraderBusyException if too much work is waiting
     */
    default CompletableFuture<Grading> readAndGrade(Supplier<OctVolume> reading) {
        return CompletableFuture.supplyAsync(() -> grade(reading.get()), Runnable::run);
    }

    /** Runs other work, such as reading a scan or writing a report, on the threads that grade, and waits for it. */
    default <T> T runOnThreads(Supplier<T> task) {
        return task.get();
    }
}
