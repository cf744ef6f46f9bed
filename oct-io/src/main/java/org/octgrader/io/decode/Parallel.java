package org.octgrader.io.decode;

import java.util.function.IntConsumer;
import org.octgrader.host.SharedWork;

/** Spreads the frames of a series over as many threads as its size is worth. {@link SharedWork} says which threads. */
final class Parallel {
    // Each worker holds the working memory of one frame, which must stay small beside the volume.
    private static final int FRAMES_PER_WORKER = 12;

    private Parallel() {}

    /** Runs every task and waits for all. After a failure no new task starts, and the earliest failure is thrown. */
    static void run(int tasks, IntConsumer task) {
        SharedWork.forEach(tasks, 1 + (tasks + FRAMES_PER_WORKER - 3) / FRAMES_PER_WORKER, task);
    }
}
