package org.octgrader.scan;

/** The part of the eye that a scan was aimed at. */
public enum ScanRegion {
    /** The macula. */
    MACULA,
    /** The optic nerve head. */
    OPTIC_DISC,
    /** The cornea or the anterior chamber: no retina. */
    ANTERIOR_SEGMENT
}
