package org.octgrader.resampling;

/** Which part of a B-scan a model is shown. */
public enum Framing {
    /** The whole picture, with its intensities unchanged. */
    WHOLE,
    /**
     * A window that follows the retina, 0.8 mm deep or as much more as the retina needs. White padding is removed, and
     * the intensities are stretched from the background to the brightest layers.
     */
    RETINA,
    /**
     * As {@link #RETINA}, but the window's depth follows from the retina's own thickness. So it needs no spacing, and does
     * not change when the picture is cropped or padded above and below.
     */
    RETINA_SCALED
}
