package org.octgrader.measurement;

import java.util.Locale;

/**
 * A place on the fundus as the examiner sees it, in millimetres from the middle of the scan. Immutable.
 *
 * @param x to the right, which is nasal in a right eye
 * @param y down, which is inferior
 */
public record FundusPoint(double x, double y) {
    /** The middle of the scan. */
    public static final FundusPoint ORIGIN = new FundusPoint(0, 0);

    /** Returns the distance to another place, in millimetres. */
    public double distanceTo(FundusPoint other) {
        double right = other.x - x;
        double down = other.y - y;
        return Math.sqrt(right * right + down * down);
    }

    @Override
    public String toString() {
        return String.format(Locale.ROOT, "(%.2f, %.2f) mm", x, y);
    }
}
