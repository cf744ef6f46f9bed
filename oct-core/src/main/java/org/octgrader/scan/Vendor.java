package org.octgrader.scan;

/** The maker of an OCT device. Scans of different makes differ in speckle, contrast and scale. */
public enum Vendor {
    /** Heidelberg Engineering: Spectralis. */
    HEIDELBERG,
    /** Topcon: 3D OCT, Maestro, Triton. */
    TOPCON,
    /** Bioptigen, now Leica. */
    BIOPTIGEN,
    /** Carl Zeiss Meditec: Cirrus. */
    ZEISS,
    /** Any other maker. */
    OTHER
}
