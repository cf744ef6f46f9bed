package org.octgrader.scan;

import java.nio.ByteBuffer;

/**
 * A rectangle of a stored picture, in pixels from its top left corner. Immutable.
 *
 * @param left the first column
 * @param top the first row
 * @param width the number of columns
 * @param height the number of rows
 */
public record Region(int left, int top, int width, int height) {
    /** Checks that the rectangle holds a pixel. */
    public Region {
        if (left < 0 || top < 0 || width < 1 || height < 1) {
            throw new IllegalArgumentException(
                    "Not a part of a picture: " + width + " x " + height + " at " + left + ", " + top);
        }
    }

    /** Returns the whole of a picture. */
    public static Region of(GreyImage picture) {
        return new Region(0, 0, picture.width(), picture.height());
    }

    /** Returns the column after the last. */
    public int right() {
        return left + width;
    }

    /** Returns the row after the last. */
    public int bottom() {
        return top + height;
    }

    /** Returns the smallest rectangle that holds this one and another. */
    public Region union(Region other) {
        int x = Math.min(left, other.left);
        int y = Math.min(top, other.top);
        return new Region(x, y, Math.max(right(), other.right()) - x, Math.max(bottom(), other.bottom()) - y);
    }

    /** Turns a share of this region's width into a share of the stored picture's width. */
    public double shareOfPicture(double shareOfRegion, int pictureWidth) {
        return (left + shareOfRegion * width) / pictureWidth;
    }

    /** Returns this part of a picture, which is the picture itself where the region is all of it. */
    public GreyImage cut(GreyImage picture) {
        if (equals(of(picture))) {
            return picture;
        }
        checkInside(picture.width(), picture.height());
        ByteBuffer from = picture.pixels();
        byte[] part = new byte[width * height];
        for (int y = 0; y < height; y++) {
            from.get((top + y) * picture.width() + left, part, y * width, width);
        }
        return GreyImage.adopt(width, height, part);
    }

    /** Returns this part of a B-scan with its spacing, which is the B-scan itself where the region is all of it. */
    public BScan cut(BScan scan) {
        return equals(of(scan.image())) ? scan : BScan.of(cut(scan.image()), scan.spacing());
    }

    /** Undoes {@link #cut}: lays a picture of this region's size in its place on a black picture. */
    public GreyImage putBack(GreyImage part, int pictureWidth, int pictureHeight) {
        checkInside(pictureWidth, pictureHeight);
        if (part.width() != width || part.height() != height) {
            throw new IllegalArgumentException(part + " is not of the size of " + this);
        }
        if (width == pictureWidth && height == pictureHeight) {
            return part;
        }
        ByteBuffer from = part.pixels();
        byte[] picture = new byte[pictureWidth * pictureHeight];
        for (int y = 0; y < height; y++) {
            from.get(picture, (top + y) * pictureWidth + left, width);
        }
        return GreyImage.adopt(pictureWidth, pictureHeight, picture);
    }

    private void checkInside(int pictureWidth, int pictureHeight) {
        if (right() > pictureWidth || bottom() > pictureHeight) {
            throw new IllegalArgumentException(this + " is outside " + pictureWidth + " x " + pictureHeight);
        }
    }
}
