package org.octgrader.scan;

/** How the B-scans of a series lie on the retina. */
public enum ScanPattern {
    /** Parallel lines. */
    RASTER,
    /** One line. */
    LINE,
    /** One or more circles, usually round the optic disc. */
    CIRCLE,
    /** Lines that cross in one point. */
    RADIAL
}
