package org.octgrader.scan;

import java.util.Locale;
import java.util.Objects;
import java.util.OptionalDouble;
import org.jspecify.annotations.Nullable;

/** A physical distance between neighbouring samples, and how it is known. Immutable. */
public final class Distance {
    /** A distance that nothing tells. */
    public static final Distance UNKNOWN = new Distance(Double.NaN, Origin.UNKNOWN);

    /** How a distance is known, from the most to the least reliable. */
    public enum Origin {
        /** The file or the caller states it. */
        STORED,
        /** Computed from other values that the file states. */
        DERIVED,
        /** The usual value for this kind of device. */
        ASSUMED,
        /** Not known. */
        UNKNOWN
    }

    private final double millimetres;
    private final Origin origin;

    private Distance(double millimetres, Origin origin) {
        this.millimetres = millimetres;
        this.origin = origin;
    }

    /** Returns a distance that the file or the caller states; it must be positive and finite. */
    public static Distance ofMillimetres(double millimetres) {
        return ofMillimetres(millimetres, Origin.STORED);
    }

    /** Returns a known distance; it must be positive and finite. */
    public static Distance ofMillimetres(double millimetres, Origin origin) {
        if (origin == Origin.UNKNOWN || !(millimetres > 0) || Double.isInfinite(millimetres)) {
            throw new IllegalArgumentException("Not a known, positive distance: " + millimetres + " mm, " + origin);
        }
        return new Distance(millimetres, origin);
    }

    /** Returns the distance in millimetres, or nothing where it is unknown. */
    public OptionalDouble millimetres() {
        return origin == Origin.UNKNOWN ? OptionalDouble.empty() : OptionalDouble.of(millimetres);
    }

    /** Returns how the distance is known. */
    public Origin origin() {
        return origin;
    }

    @Override
    public boolean equals(@Nullable Object other) {
        return other instanceof Distance distance
                && origin == distance.origin
                && Double.compare(millimetres, distance.millimetres) == 0;
    }

    @Override
    public int hashCode() {
        return Objects.hash(millimetres, origin);
    }

    @Override
    public String toString() {
        String how = origin.name().toLowerCase(Locale.ROOT);
        return origin == Origin.UNKNOWN ? how : String.format(Locale.ROOT, "%.4g mm (%s)", millimetres, how);
    }
}
