package org.octgrader.cohort.report;

import java.util.Comparator;
import java.util.List;
import java.util.PriorityQueue;
import java.util.Queue;

/** Keeps the most pressing of any number of cases. */
final class ReviewQueue {
    static final int MOST = 500;
    private static final Comparator<ReviewCase> SOONEST_FIRST = Comparator.comparingDouble(ReviewCase::priority)
            .thenComparing(review -> review.scan().name().image())
            .thenComparingInt(review -> review.scan().name().series())
            .thenComparing(ReviewCase::finding);

    private final Queue<ReviewCase> kept = new PriorityQueue<>(SOONEST_FIRST.reversed());
    private long total;

    void add(ReviewCase review) {
        total++;
        kept.add(review);
        if (kept.size() > MOST) {
            kept.remove();
        }
    }

    long total() {
        return total;
    }

    List<ReviewCase> first() {
        return kept.stream().sorted(SOONEST_FIRST).toList();
    }
}
