package org.octgrader.cli;

import java.io.IOException;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionException;
import org.octgrader.inference.OctGrader;
import org.octgrader.result.GradedScan;
import org.octgrader.result.Grading;
import org.octgrader.scan.OctVolume;
import org.octgrader.scan.SeriesInfo;

/** Lets the caller read the next scan while earlier ones are graded, and hands results on in order. */
final class GradingQueue {
    interface Sink {
        void accept(GradedScan scan, OctVolume volume) throws IOException;
    }

    private record Pending(String image, OctVolume volume, CompletableFuture<Grading> result) {
        long pixels() {
            return (long) volume.bScans().size() * volume.width() * volume.height();
        }
    }

    private final OctGrader grader;
    private final int mostWaiting;
    private final Sink sink;
    private final Deque<Pending> pending = new ArrayDeque<>();

    /** Besides the newest scan, at most {@code mostWaiting} B-scans are held. */
    GradingQueue(OctGrader grader, int mostWaiting, Sink sink) {
        this.grader = grader;
        this.mostWaiting = mostWaiting;
        this.sink = sink;
    }

    /** Waits until the series fits beside those that are held. A collector can take twice a B-scan's size to hold it. */
    void makeRoomFor(SeriesInfo next) throws IOException {
        long room = Runtime.getRuntime().maxMemory() / 4 - (long) next.bScans() * next.width() * next.height();
        while (!pending.isEmpty() && pending.stream().mapToLong(Pending::pixels).sum() > room) {
            deliverOldest();
        }
    }

    void add(String image, OctVolume volume) throws IOException {
        pending.add(new Pending(image, volume, grader.gradeAsync(volume)));
        while (pending.stream().mapToInt(scan -> scan.volume().bScans().size()).sum()
                        - volume.bScans().size()
                > mostWaiting) {
            deliverOldest();
        }
    }

    void finish() throws IOException {
        while (!pending.isEmpty()) {
            deliverOldest();
        }
    }

    private void deliverOldest() throws IOException {
        Pending oldest = pending.remove();
        try {
            sink.accept(new GradedScan(oldest.image(), oldest.result().join()), oldest.volume());
        } catch (CompletionException e) {
            throw e.getCause() instanceof RuntimeException cause ? cause : e;
        }
    }
}
