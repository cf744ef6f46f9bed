package org.octgrader.synthetic;

import java.util.List;
import java.util.SplittableRandom;
import java.util.stream.Stream;
import org.octgrader.measurement.FundusPoint;

/** Winding blood vessels that cross a drawn macula and keep clear of its fovea. Lengths are millimetres. */
record Vessels(List<Course> courses) {
    static final Vessels NONE = new Vessels(List.of());

    private static final int COUNT = 14;
    private static final double RADIUS = 0.045;

    /** A wave along a straight line, which passes the fovea at a distance, across the direction (cos, sin). */
    record Course(double cos, double sin, double distance, double phase) {
        double distanceTo(FundusPoint place) {
            double along = place.y() * cos - place.x() * sin;
            return Math.abs(place.x() * cos + place.y() * sin - distance - 0.2 * StrictMath.sin(2 * along + phase));
        }
    }

    static Vessels of(long seed) {
        SplittableRandom random = new SplittableRandom(~seed);
        return new Vessels(Stream.generate(() -> {
                    double angle = random.nextDouble(2 * Math.PI);
                    return new Course(
                            StrictMath.cos(angle),
                            StrictMath.sin(angle),
                            random.nextDouble(0.7, 3),
                            random.nextDouble(7));
                })
                .limit(COUNT)
                .toList());
    }

    /** Returns the share of the light that passes. */
    double lightAt(FundusPoint place) {
        double light = 1;
        for (Course course : courses) {
            light = Math.min(light, 0.6 + 0.4 * course.distanceTo(place) / RADIUS);
        }
        return light;
    }
}
