package org.octgrader.examples;

import java.nio.ByteBuffer;
import java.nio.charset.StandardCharsets;
import org.octgrader.scan.BScan;
import org.octgrader.scan.OctVolume;

/** Writes what the vendor example's device would. */
final class AcmeFiles {
    private AcmeFiles() {}

    static byte[] ofLeftEye(OctVolume volume) {
        ByteBuffer file = ByteBuffer.allocate(6 + 2 * volume.bScans().size() * volume.width() * volume.height());
        file.put("ACMEL".getBytes(StandardCharsets.US_ASCII))
                .put((byte) volume.bScans().size());
        for (BScan scan : volume.bScans()) {
            for (int x = 0; x < scan.width(); x++) {
                for (int y = 0; y < scan.height(); y++) {
                    file.putShort((short) (14_000 + 100 * scan.image().get(x, y)));
                }
            }
        }
        return file.array();
    }
}
