package org.octgrader.measurement;

/** What the ETDRS grid and the 3 and 5 mm circles are centred on. */
public enum GridCentre {
    /** The fovea. */
    FOVEA,
    /** The middle of the scan, which is where the patient was asked to look. */
    SCAN
}
