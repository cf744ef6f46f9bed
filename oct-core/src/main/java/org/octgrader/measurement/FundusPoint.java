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

    /** Returns this place turned clockwise round the middle of the scan. */
    public FundusPoint turned(double degrees) {
        double cos = Math.cos(Math.toRadians(degrees));
        double sin = Math.sin(Math.toRadians(degrees));
        return new FundusPoint(cos * x - sin * y, sin * x + cos * y);
    }

    @Override
    public String toString() {
        return String.format(Locale.ROOT, "(%.2f, %.2f) mm", x, y).replace("-0.00", "0.00");
    }
}
