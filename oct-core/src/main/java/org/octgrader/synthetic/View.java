package org.octgrader.synthetic;

import org.octgrader.measurement.FundusPoint;

/**
 * How a scan sees an {@link Anatomy}.
 *
 * @param middle where the middle of the scan lies on the fundus, from the fovea
 * @param radians how far the scan is turned clockwise on the fundus
 * @param vessels what casts shadows
 */
record View(FundusPoint middle, double radians, Vessels vessels) {
    static final View CENTRED = new View(FundusPoint.ORIGIN, 0, Vessels.NONE);

    /** Returns where an A-scan meets the anatomy. Its y runs up the fundus, as the B-scans of a raster do. */
    FundusPoint place(int column, int columns, double y) {
        double x = Anatomy.FIELD * ((column + 0.5) / columns - 0.5);
        double cos = StrictMath.cos(radians);
        double sin = StrictMath.sin(radians);
        return new FundusPoint(middle.x() + cos * x + sin * y, -middle.y() - sin * x + cos * y);
    }
}
