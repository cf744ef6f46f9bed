package org.octgrader.scan;

/** Values before the display curve, row by row from the top left; NaN marks no data. Immutable. */
public final class RawImage {
    private final int width;
    private final int height;
    private final float[] values;

    private RawImage(int width, int height, float[] values) {
        GreyImage.checkSize(width, height, values.length);
        this.width = width;
        this.height = height;
        this.values = values;
    }

    /** Takes ownership of {@code width * height} values without copying; the caller must not change them. */
    public static RawImage adopt(int width, int height, float[] values) {
        return new RawImage(width, height, values);
    }

    /** Returns the number of columns. */
    public int width() {
        return width;
    }

    /** Returns the number of rows. */
    public int height() {
        return height;
    }

    /** Returns the value at a column and row. */
    public float get(int x, int y) {
        return values[y * width + x];
    }

    /** Returns a copy of the values that the caller owns. */
    public float[] toArray() {
        return values.clone();
    }

    /** Returns the picture that these values give on a scale. */
    public GreyImage display(IntensityScale scale) {
        byte[] grey = new byte[values.length];
        for (int i = 0; i < grey.length; i++) {
            grey[i] = (byte) scale.grey(values[i]);
        }
        return GreyImage.adopt(width, height, grey);
    }

    @Override
    public String toString() {
        return "RawImage[" + width + " x " + height + "]";
    }
}
