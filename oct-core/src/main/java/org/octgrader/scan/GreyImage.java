package org.octgrader.scan;

import java.nio.ByteBuffer;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/** An 8-bit grey picture, row by row from the top left; 0 is black. Immutable and safe to share between threads. */
public final class GreyImage {
    private final int width;
    private final int height;
    private final byte[] pixels;

    private GreyImage(int width, int height, byte[] pixels) {
        checkSize(width, height, pixels.length);
        this.width = width;
        this.height = height;
        this.pixels = pixels;
    }

    static void checkSize(int width, int height, int pixels) {
        if (width < 1 || height < 1 || (long) width * height != pixels) {
            throw new IllegalArgumentException(
                    "An image of " + width + " x " + height + " cannot be made of " + pixels + " pixels");
        }
    }

    /** Copies {@code width * height} unsigned bytes; the caller keeps the array. */
    public static GreyImage copyOf(int width, int height, byte[] pixels) {
        return new GreyImage(width, height, pixels.clone());
    }

    /** Takes ownership of {@code width * height} unsigned bytes without copying; the caller must not change them. */
    public static GreyImage adopt(int width, int height, byte[] pixels) {
        return new GreyImage(width, height, pixels);
    }

    /** Returns the number of columns. */
    public int width() {
        return width;
    }

    /** Returns the number of rows. */
    public int height() {
        return height;
    }

    /** Returns the grey level at a column and row, from 0 to 255. */
    public int get(int x, int y) {
        return pixels[y * width + x] & 0xFF;
    }

    /** Returns a read-only view of the pixels, with its own position. */
    public ByteBuffer pixels() {
        return ByteBuffer.wrap(pixels).asReadOnlyBuffer();
    }

    /** Returns a copy of the pixels that the caller owns. */
    public byte[] toArray() {
        return pixels.clone();
    }

    @Override
    public boolean equals(@Nullable Object other) {
        return other instanceof GreyImage image && width == image.width && Arrays.equals(pixels, image.pixels);
    }

    @Override
    public int hashCode() {
        return 31 * width + Arrays.hashCode(pixels);
    }

    @Override
    public String toString() {
        return "GreyImage[" + width + " x " + height + "]";
    }
}
