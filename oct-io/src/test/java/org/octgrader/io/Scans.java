package org.octgrader.io;

import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.function.Function;
import org.octgrader.io.testing.DicomBuilder;
import org.octgrader.io.testing.Jpeg2000Encoder;
import org.octgrader.io.testing.TestScans;
import org.octgrader.scan.BScan;
import org.octgrader.scan.Distance;
import org.octgrader.scan.GreyImage;
import org.octgrader.scan.OctVolume;

/** What the reader tests share. */
final class Scans {
    /** Five B-scans of 52 x 44: no multiple of 8, and large enough for JPEG 2000. */
    static final OctVolume VOLUME = TestScans.volume(5, 52, 44);

    static final List<GreyImage> IMAGES = TestScans.images(VOLUME);

    private Scans() {}

    static OctFile open(byte[] file) {
        return OctFiles.open(file, "scan");
    }

    static OctVolume read(byte[] file) {
        return open(file).read();
    }

    static List<GreyImage> images(byte[] file) {
        return TestScans.images(read(file));
    }

    static BScan first(OctVolume volume) {
        return volume.bScans().get(0);
    }

    static double millimetres(Distance distance) {
        return distance.millimetres().orElseThrow();
    }

    static <T> List<T> reversed(List<T> list) {
        List<T> copy = new ArrayList<>(list);
        Collections.reverse(copy);
        return copy;
    }

    static byte[] dicom(String syntaxSuffix, Function<GreyImage, byte[]> encoder) {
        return DicomBuilder.of(VOLUME)
                .fragments(IMAGES.stream().map(encoder).toList())
                .toArray(DicomBuilder.IMPLICIT + syntaxSuffix);
    }

    static byte[] jpeg(GreyImage image) {
        return TestScans.encode(TestScans.buffered(image), "jpeg");
    }

    static byte[] jpeg2000(GreyImage image) {
        return Jpeg2000Encoder.encode(image, Jpeg2000Encoder.LOSSLESS);
    }
}
