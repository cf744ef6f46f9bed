package org.octgrader.inference;

import org.octgrader.errors.GraderBusyException;
import org.octgrader.scan.BScan;
import org.octgrader.scan.OctVolume;

/** Counts the calls that are waiting or running, and the bytes of the volumes that they hold. Thread-safe. */
final class Backlog {
    private final int mostCalls;
    private final long mostBytes;
    private int calls;
    private long bytes;
    private boolean closed;

    Backlog(int mostCalls, long mostBytes) {
        this.mostCalls = mostCalls;
        this.mostBytes = mostBytes;
    }

    /** Counts the pictures, and the raw values and flow where a volume has them. */
    static long bytesOf(OctVolume volume) {
        long planes = 0;
        for (BScan scan : volume.bScans()) {
            planes += 1
                    + (scan.raw().isPresent() ? Float.BYTES : 0)
                    + (scan.flow().isPresent() ? 1 : 0);
        }
        return planes * volume.width() * volume.height();
    }

    /** Adds a call unless that would pass a limit. A volume of any size is taken when no other is held. */
    synchronized void addWithinLimits(long size) {
        if (!closed && calls >= mostCalls) {
            throw busy(calls + " calls are waiting or running");
        }
        if (!closed && bytes > 0 && size > 0 && size > mostBytes - bytes) {
            throw busy("the volumes that are waiting or running hold " + (bytes >> 20) + " MB");
        }
        add(size);
    }

    synchronized void add(long size) {
        if (closed) {
            throw new IllegalStateException("The grader is closed");
        }
        calls++;
        bytes += size;
    }

    synchronized void remove(long size) {
        calls--;
        bytes -= size;
        notifyAll();
    }

    synchronized int calls() {
        return calls;
    }

    /** Refuses new calls, and waits until none is left. */
    synchronized void close() {
        closed = true;
        boolean interrupted = false;
        while (calls > 0) {
            try {
                wait();
            } catch (InterruptedException e) {
                // Leaving now would leak the sessions, and closing them under a running graph would crash the JVM.
                interrupted = true;
            }
        }
        if (interrupted) {
            Thread.currentThread().interrupt();
        }
    }

    private static GraderBusyException busy(String state) {
        return new GraderBusyException("The grader is busy: " + state
                + ". Try again later, or raise the limits with OctGrader.Builder.backlog.");
    }
}
