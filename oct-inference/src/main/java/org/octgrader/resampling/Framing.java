package org.octgrader.resampling;

/** Which part of a B-scan a model is shown. */
public enum Framing {
    /** The whole picture, with its intensities unchanged. */
    WHOLE,
    /**
     * A window that follows the retina, 0.8 mm deep or as much more as the retina needs. White padding is removed, and
     * the intensities are stretched from the background to the brightest layers.
     */
    RETINA
}
