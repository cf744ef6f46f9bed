package org.octgrader.io.decode;

import org.octgrader.errors.UnsupportedInputException;
import org.octgrader.io.spi.ScanSource;

/** The limits on what a file may ask for. Each is far above any real scan, and is checked before allocating. */
public final class Limits {
    /** B-scans in one series. */
    public static final int B_SCANS = 20_000;

    /** Records, chunks, items or pages in one file. */
    public static final int RECORDS = 1_000_000;

    /** Levels of nesting in DICOM and XML. */
    public static final int NESTING = 32;

    /** The remedy for input that is too large. */
    public static final String RAISE_THE_HEAP = "Raise the heap with -Xmx, which ./oct takes in JAVA_OPTS";

    private static final int SIDE = 32_768;
    private static final int PIXELS = 50_000_000;

    private Limits() {}

    /** Returns whether an image of this size may be decoded. */
    public static boolean allowsImage(long width, long height) {
        return width >= 1 && height >= 1 && width <= SIDE && height <= SIDE && width * height <= PIXELS;
    }

    public static void checkImage(ScanSource source, long width, long height) {
        if (!allowsImage(width, height)) {
            throw source.malformed("states an image of " + width + " x " + height + " pixels, where a side is 1 to "
                    + SIDE + " and the whole at most " + PIXELS);
        }
    }

    public static void checkCount(ScanSource source, long count, int limit, String things) {
        if (count < 0 || count > limit) {
            throw source.malformed("states " + count + " " + things + ", where the limit is " + limit);
        }
    }

    /** Returns how many bytes of one stream, archive or compressed file may be held in memory. */
    public static int inMemory() {
        return (int) Math.min(2000L << 20, Runtime.getRuntime().maxMemory() / 2);
    }

    /** Refuses work that cannot fit in the heap, whatever else is in it. */
    public static void checkHeap(String source, long bytes) {
        long heap = Runtime.getRuntime().maxMemory();
        if (bytes > heap / 4 * 3) {
            throw new UnsupportedInputException(
                    source,
                    "needs " + (bytes >> 20) + " MB when decoded, and the Java heap is " + (heap >> 20) + " MB",
                    RAISE_THE_HEAP);
        }
    }
}
