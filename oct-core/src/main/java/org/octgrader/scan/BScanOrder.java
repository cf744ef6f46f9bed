package org.octgrader.scan;

/** The direction in which the B-scans of a volume step across the fundus. */
public enum BScanOrder {
    /** A raster of mostly horizontal lines, the lowest first. */
    INFERIOR_TO_SUPERIOR,
    /** A raster of mostly vertical lines, the leftmost on the fundus picture first. */
    LEFT_TO_RIGHT,
    /** The order of the file: it is no raster, or does not say where its lines lie. */
    AS_STORED
}
