package org.octgrader.io.heidelberg;

import java.nio.ByteOrder;
import java.util.Optional;
import org.octgrader.io.decode.Fields;
import org.octgrader.io.decode.Limits;
import org.octgrader.io.decode.Plane;

/** An image record whose size fits its length: a B-scan of 16-bit floats, or an 8-bit photograph or flow picture. */
record E2eImage(E2eRecord record, int width, int height, boolean wide) {
    private static final int HEADER = 20;
    private static final int PAYLOAD_CHECKSUM = 0x12435687;

    /** Reads only the header; returns nothing where the pixel type is unknown or the pixels are not all there. */
    static Optional<E2eImage> of(E2eRecord record) {
        if (record.length() < HEADER) {
            return Optional.empty();
        }
        Fields header = Fields.read(record.source(), record.payloadOffset(), HEADER);
        boolean wide = header.u8(6) == 0x20;
        boolean fits = (wide || header.u8(6) == 0x01)
                && Limits.allowsImage(header.u32(16), header.u32(12))
                && header.u32(16) * header.u32(12) * (wide ? 2 : 1) <= record.length() - HEADER;
        return fits ? Optional.of(new E2eImage(record, header.i32(16), header.i32(12), wide)) : Optional.empty();
    }

    Plane read() {
        long offset = record.payloadOffset() + HEADER;
        return wide
                ? Plane.readWords(record.source(), offset, width, height, ByteOrder.LITTLE_ENDIAN)
                : Plane.readBytes(record.source(), offset, width, height);
    }

    short[] readWords() {
        return ((Plane.Wide) read()).samples();
    }

    /** Returns whether the record has a checksum over just its header and these pixels, and it does not match. */
    boolean failsChecksum(short[] words) {
        Fields headers = Fields.read(record.source(), record.offset(), E2eRecord.HEADER + HEADER);
        int sum = PAYLOAD_CHECKSUM;
        for (int at = E2eRecord.HEADER; at < headers.length(); at++) {
            sum += headers.u8(at);
        }
        for (short word : words) {
            sum += (word & 0xFF) + ((word >> 8) & 0xFF);
        }
        return record.length() == HEADER + 2L * words.length && headers.i32(12) != 0 && headers.i32(12) != sum;
    }
}
