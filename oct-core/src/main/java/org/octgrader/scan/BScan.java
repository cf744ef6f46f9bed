package org.octgrader.scan;

/**
 * One cross-section of the retina: a column for each A-scan, the vitreous at the top, and display intensities like the
 * vendor's own export. Immutable and safe to share between threads.
 */
public final class BScan {
    private final GreyImage image;
    private final Spacing spacing;

    private BScan(GreyImage image, Spacing spacing) {
        this.image = image;
        this.spacing = spacing;
    }

    /** Returns a B-scan of unknown spacing, from a picture in display intensities with the vitreous at the top. */
    public static BScan of(GreyImage image) {
        return of(image, Spacing.UNKNOWN);
    }

    /** Returns a B-scan from a picture in display intensities with the vitreous at the top. */
    public static BScan of(GreyImage image, Spacing spacing) {
        return new BScan(image, spacing);
    }

    /** Returns the display intensities. */
    public GreyImage image() {
        return image;
    }

    /** Returns the physical size of a pixel. */
    public Spacing spacing() {
        return spacing;
    }

    /** Returns the number of A-scans. */
    public int width() {
        return image.width();
    }

    /** Returns the number of samples in depth. */
    public int height() {
        return image.height();
    }

    @Override
    public String toString() {
        return "BScan[" + width() + " x " + height() + "]";
    }
}
