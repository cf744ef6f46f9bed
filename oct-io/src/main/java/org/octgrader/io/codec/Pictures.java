package org.octgrader.io.codec;

import java.util.List;
import org.octgrader.io.spi.ScanSource;

/** Tells picture formats apart by their first bytes. */
public final class Pictures {

    private static final int SIGNATURE = 18;

    /**
     * The pictures of a file.
     *
     * @param pages at least one
     * @param cutShort whether further pages should follow and cannot be found
     */
    public record Contents(List<Page> pages, boolean cutShort) {}

    private Pictures() {}

    public static boolean recognises(ScanSource source) {
        String head = source.head(SIGNATURE);
        return Png.matches(head)
                || Jpeg.matches(head)
                || TiffDirectories.matches(head)
                || Jpeg2000.matches(head)
                || Bmp.matches(head);
    }

    /** Returns whether the bytes start as JPEG or JPEG 2000 does. */
    public static boolean startsJpegOfAnyKind(ScanSource source) {
        String head = source.head(SIGNATURE);
        return Jpeg.matches(head) || Jpeg2000.matches(head);
    }

    public static Contents open(ScanSource source) {
        String head = source.head(SIGNATURE);
        if (TiffDirectories.matches(head)) {
            return Tiff.open(source);
        }
        Page page;
        if (Png.matches(head)) {
            page = Png.open(source);
        } else if (Jpeg.matches(head)) {
            page = Jpeg.open(source);
        } else if (Jpeg2000.matches(head)) {
            page = Jpeg2000.open(source);
        } else if (Bmp.matches(head)) {
            page = Bmp.open(source);
        } else {
            throw source.malformed("has no PNG, JPEG, JPEG 2000, TIFF or BMP signature where an image should start");
        }
        return new Contents(List.of(page), false);
    }

    /** Opens the one picture in a source. */
    public static Page first(ScanSource source) {
        return open(source).pages().get(0);
    }

    /** Opens a compressed picture that lies inside another file. */
    public static Page embedded(ScanSource source, long offset, long length) {
        return first(ScanSource.of(source.read(offset, length), source.name()));
    }
}
