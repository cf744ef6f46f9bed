package org.octgrader.io.codec;

import java.nio.ByteOrder;
import java.util.zip.CRC32;
import org.octgrader.io.decode.Fields;
import org.octgrader.io.decode.ReadAhead;
import org.octgrader.io.spi.ScanSource;

/** PNG pictures. */
final class Png {
    private static final int FIRST_CHUNK = 8;

    private Png() {}

    static boolean matches(String head) {
        return head.startsWith("\211PNG\r\n\032\n");
    }

    static Page open(ScanSource source) {
        Fields size = Fields.read(source, 16, 8).in(ByteOrder.BIG_ENDIAN);
        ReadAhead file = new ReadAhead(source, 1024);
        int orientation = 1;
        for (long at = FIRST_CHUNK; ; ) {
            Fields chunk = file.at(at, 8).in(ByteOrder.BIG_ENDIAN);
            if (chunk.text(4, 4).equals("IDAT")) {
                break;
            } else if (chunk.text(4, 4).equals("eXIf")) {
                orientation = TiffDirectories.exifOrientation(source.read(at + 8, chunk.u32(0)));
            }
            at += 12 + chunk.u32(0);
        }
        return Page.of(source, size.u32(0), size.u32(4), orientation, () -> decode(source));
    }

    // The JDK ignores the checksums, and would hand out a damaged picture as sound.
    private static Channels decode(ScanSource source) {
        byte[] bytes = source.read(0, source.size());
        Fields file = Fields.wrap(source, bytes).in(ByteOrder.BIG_ENDIAN);
        for (int at = FIRST_CHUNK; file.has(at, 8) && !file.text(at + 4, 4).equals("IEND"); at += 12 + file.i32(at)) {
            if (!file.has(at, 12 + file.u32(at))) {
                throw source.malformed("is a PNG picture that is cut short");
            }
            CRC32 checksum = new CRC32();
            checksum.update(bytes, at + 4, 4 + file.i32(at));
            boolean critical = Character.isUpperCase(file.u8(at + 4));
            if (critical && checksum.getValue() != file.u32(at + 8 + file.i32(at))) {
                throw source.malformed("is a PNG picture whose checksum does not match");
            }
        }
        return ImageReaders.decodeOnce(ScanSource.of(bytes, source.name()), ImageReaders.jdk("png"));
    }
}
