package org.octgrader.scan;

import java.util.function.UnaryOperator;

/** Where a B-scan lies on the localizer, in its pixels: x to the right, y down, 0 at its top left corner. Immutable. */
public sealed interface ScanPath {
    /** Returns the position of the first A-scan. */
    Point start();

    /** Returns the length along the path. */
    double length();

    /** Returns the same path in other coordinates. */
    ScanPath map(UnaryOperator<Point> transform);

    /**
     * A position, which may lie outside the localizer.
     *
     * @param x to the right
     * @param y down
     */
    record Point(double x, double y) {
        /** Returns the distance to another position. */
        public double distanceTo(Point other) {
            return Math.hypot(other.x - x, other.y - y);
        }
    }

    /**
     * A straight line.
     *
     * @param start the first A-scan
     * @param end the last A-scan
     */
    record Line(Point start, Point end) implements ScanPath {
        @Override
        public double length() {
            return start.distanceTo(end);
        }

        @Override
        public Line map(UnaryOperator<Point> transform) {
            return new Line(transform.apply(start), transform.apply(end));
        }
    }

    /**
     * A full circle.
     *
     * @param start the first A-scan
     * @param centre the centre of the circle
     */
    record Circle(Point start, Point centre) implements ScanPath {
        @Override
        public double length() {
            return 2 * Math.PI * start.distanceTo(centre);
        }

        @Override
        public Circle map(UnaryOperator<Point> transform) {
            return new Circle(transform.apply(start), transform.apply(centre));
        }
    }
}
