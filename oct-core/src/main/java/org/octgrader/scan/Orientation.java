package org.octgrader.scan;

/** Where the vitreous is in an array of pixels that runs row by row. */
public enum Orientation {
    /** In the first row, as viewers show a B-scan. */
    VITREOUS_AT_TOP,
    /** In the last row. */
    VITREOUS_AT_BOTTOM,
    /** In the first column: each row is an A-scan, as a spectrometer delivers them. */
    VITREOUS_AT_LEFT,
    /** In the last column: each row is an A-scan, deepest sample first. */
    VITREOUS_AT_RIGHT
}
