package org.octgrader.cli.scans;

import java.io.IOException;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionException;
import java.util.function.BiConsumer;
import java.util.function.Supplier;
import org.octgrader.errors.InputException;
import org.octgrader.result.GradedScan;
import org.octgrader.result.Grader;
import org.octgrader.result.Grading;
import org.octgrader.scan.OctVolume;
import org.octgrader.scan.SeriesInfo;

/** Reads and grades several scans at once on the grader's threads, and hands their results on in order. */
final class GradingQueue {
    interface Sink {
        void accept(GradedScan scan, OctVolume volume) throws IOException;
    }

    private record Pending(
            String image, SeriesInfo series, CompletableFuture<OctVolume> volume, CompletableFuture<Grading> result) {}

    private final Grader grader;
    private final int mostWaiting;
    private final Sink sink;
    private final BiConsumer<String, Throwable> badScans;
    private final Deque<Pending> pending = new ArrayDeque<>();

    /**
     * @param mostWaiting the most B-scans that are held besides the newest scan
     * @param badScans hears of each scan that is damaged or does not fit in memory; any other failure is thrown
     */
    GradingQueue(Grader grader, int mostWaiting, Sink sink, BiConsumer<String, Throwable> badScans) {
        this.grader = grader;
        this.mostWaiting = mostWaiting;
        this.sink = sink;
        this.badScans = badScans;
    }

    void add(String image, SeriesInfo series, Supplier<OctVolume> reading) throws IOException {
        while (!pending.isEmpty() && !hasRoomFor(series)) {
            deliverOldest();
        }
        CompletableFuture<OctVolume> volume = new CompletableFuture<>();
        pending.add(new Pending(image, series, volume, grader.readAndGrade(() -> {
            volume.complete(reading.get());
            return volume.join();
        })));
        while (pending.stream().mapToInt(scan -> scan.series().bScans()).sum() - series.bScans() > mostWaiting) {
            deliverOldest();
        }
    }

    void finish() throws IOException {
        while (!pending.isEmpty()) {
            deliverOldest();
        }
    }

    /** The pixels get a quarter of the heap, because a collector can take twice a B-scan's size to hold it. */
    private boolean hasRoomFor(SeriesInfo next) {
        long held = pending.stream().mapToLong(scan -> pixels(scan.series())).sum();
        return held + pixels(next) <= Runtime.getRuntime().maxMemory() / 4;
    }

    private static long pixels(SeriesInfo series) {
        return (long) series.bScans() * series.width() * series.height();
    }

    private void deliverOldest() throws IOException {
        Pending oldest = pending.remove();
        try {
            sink.accept(
                    new GradedScan(oldest.image(), oldest.result().join()),
                    oldest.volume().join());
        } catch (CompletionException e) {
            Throwable cause = e.getCause();
            // Once the volume is read, an input error is the bundle's, and would recur with every scan.
            if (cause instanceof OutOfMemoryError
                    || (cause instanceof InputException && !oldest.volume().isDone())) {
                badScans.accept(oldest.image(), cause);
            } else {
                throw cause instanceof RuntimeException unchecked ? unchecked : e;
            }
        }
    }
}
