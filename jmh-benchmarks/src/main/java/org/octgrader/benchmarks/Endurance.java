package org.octgrader.benchmarks;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.concurrent.CancellationException;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicLong;
import org.octgrader.benchmarks.support.Scans;
import org.octgrader.inference.OctGrader;
import org.octgrader.scan.OctVolume;

/**
 * Fails when a grader that is used for long, reopened or cancelled would harm its host. It needs Linux, and a heap of a
 * fixed size that is touched at the start, so that only a leak can raise the resident memory.
 */
public final class Endurance {
    private static final OctVolume VOLUME = Scans.spectralis(100);

    private Endurance() {}

    public static void main(String[] arguments) throws IOException, InterruptedException {
        Limits limits = new Limits();
        double slowest = 0;
        for (int i = 0; i < 10; i++) {
            slowest = Math.max(
                    slowest, Math.max(millisecondsToCancel(100 + 7 * i), millisecondsToInterrupt(100 + 7 * i)));
        }
        limits.atMost("Milliseconds from cancelling until the grader has closed", slowest, 100);
        limits.atMost("Megabytes gained over 100 openings", gain(100, Endurance::openGradeAndClose), 30);
        try (OctGrader grader = OctGrader.create()) {
            limits.atMost("Megabytes gained over 10,000 B-scans", gain(100, () -> grader.grade(VOLUME)), 10);
        }
        limits.exit();
    }

    private static void openGradeAndClose() {
        try (OctGrader grader = OctGrader.create()) {
            grader.grade(VOLUME.bScans().get(0));
        }
    }

    private static double millisecondsToCancel(int delay) throws InterruptedException {
        long start;
        try (OctGrader grader = OctGrader.create()) {
            CompletableFuture<?> work = grader.gradeAsync(VOLUME);
            Thread.sleep(delay);
            start = System.nanoTime();
            work.cancel(true);
        }
        return (System.nanoTime() - start) / 1e6;
    }

    private static double millisecondsToInterrupt(int delay) {
        Thread caller = Thread.currentThread();
        AtomicLong start = new AtomicLong();
        try (OctGrader grader = OctGrader.create()) {
            CompletableFuture.delayedExecutor(delay, TimeUnit.MILLISECONDS).execute(() -> {
                start.set(System.nanoTime());
                caller.interrupt();
            });
            grader.grade(VOLUME);
            throw new IllegalStateException("The interrupt was ignored");
        } catch (CancellationException expected) {
            Thread.interrupted();
            return (System.nanoTime() - start.get()) / 1e6;
        }
    }

    /** Returns the mean resident memory over the last fifth of the rounds, less that over the second fifth. */
    private static double gain(int rounds, Runnable round) throws IOException {
        double[] fifths = new double[5];
        for (int i = 0; i < rounds; i++) {
            round.run();
            fifths[i * 5 / rounds] += residentMegabytes() * 5 / rounds;
        }
        System.out.println("     Resident megabytes, by fifths: "
                + Arrays.stream(fifths).mapToObj(Math::round).toList());
        return fifths[4] - fifths[1];
    }

    private static double residentMegabytes() throws IOException {
        String status = Files.readString(Path.of("/proc/self/status"));
        return Long.parseLong(status.replaceFirst("(?s).*VmRSS:\\s*(\\d+).*", "$1")) / 1024.0;
    }
}
