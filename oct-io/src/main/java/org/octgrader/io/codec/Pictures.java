package org.octgrader.io.codec;

import java.util.List;
import org.octgrader.io.decode.Fields;
import org.octgrader.io.spi.ScanSource;

/** Tells picture formats apart by their first bytes. */
public final class Pictures {
    private static final List<Integer> BMP_HEADERS = List.of(40, 52, 56, 108, 124);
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
                || isBmp(head);
    }

    // Two letters are too few to go by, so the length of the info header has to be a known one too.
    private static boolean isBmp(String head) {
        return head.startsWith("BM") && head.startsWith("\0\0\0", 15) && BMP_HEADERS.contains((int) head.charAt(14));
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
        } else if (isBmp(head)) {
            Fields header = Fields.read(source, 18, 8);
            page = Page.of(
                    source,
                    header.i32(0),
                    Math.abs((long) header.i32(4)),
                    1,
                    () -> ImageReaders.decodeOnce(source, ImageReaders.jdk("bmp")));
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
