package org.octgrader.resampling;

/** How pixels are interpolated. A model must be given the filter that it was trained with. */
public enum Filter {
    /** Bilinear, widened when shrinking: Pillow's {@code BILINEAR} and torchvision's default. Loads no native code. */
    ANTIALIASED_BILINEAR,
    /** OpenCV's {@code INTER_LINEAR}, which skips pixels when shrinking and so keeps speckle. */
    BILINEAR,
    /** OpenCV's {@code INTER_AREA}: the mean of the pixels covered. */
    AREA,
    /** OpenCV's {@code INTER_CUBIC}. */
    CUBIC,
    /** OpenCV's {@code INTER_NEAREST_EXACT}. */
    NEAREST
}
