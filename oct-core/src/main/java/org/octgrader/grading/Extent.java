package org.octgrader.grading;

import java.util.Locale;

/**
 * A range of a B-scan's columns in which a lesion lies. Immutable.
 *
 * @param from its left edge, as a share of the stored picture's width
 * @param to its right edge, likewise
 */
public record Extent(double from, double to) {
    /** Checks that the range lies inside the picture and is not empty. */
    public Extent {
        if (!(from >= 0 && from < to && to <= 1)) {
            throw new IllegalArgumentException("An extent must lie between 0 and 1, not from " + from + " to " + to);
        }
    }

    /** Returns the share of the picture's width that it covers. */
    public double width() {
        return to - from;
    }

    /** Returns whether a place, as a share of the picture's width, lies in it. */
    public boolean contains(double share) {
        return share >= from && share < to;
    }

    @Override
    public String toString() {
        return String.format(Locale.ROOT, "%.2f to %.2f", from, to);
    }
}
