package org.octgrader.scan;

/** Which eye was scanned. */
public enum Laterality {
    /** The right eye. */
    OD,
    /** The left eye. */
    OS
}
