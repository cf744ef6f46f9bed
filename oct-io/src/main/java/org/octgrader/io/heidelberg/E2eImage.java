package org.octgrader.io.heidelberg;

import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.LongBuffer;
import java.nio.ShortBuffer;
import java.util.List;
import java.util.Optional;
import org.octgrader.io.decode.Fields;
import org.octgrader.io.decode.Limits;
import org.octgrader.io.decode.Plane;
import org.octgrader.io.decode.Reading;
import org.octgrader.notice.NoticeCode;
import org.octgrader.scan.Photograph;

/** An image record whose size fits its length: a B-scan of 16-bit floats, or an 8-bit photograph or flow picture. */
record E2eImage(E2eRecord record, int width, int height, boolean wide) {
    private static final int HEADER = 20;
    private static final int PAYLOAD_CHECKSUM = 0x12435687;
    private static final long EVEN_BYTES = 0x00FF00FF00FF00FFL;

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

    Photograph photograph() {
        return new Photograph(List.of(read().toGrey(null)));
    }

    short[] readWords() {
        return ((Plane.Wide) read()).samples();
    }

    /** Reads a B-scan, and warns if the record has a checksum over just its header and pixels that does not match. */
    short[] readChecked(Reading reading) {
        Fields headers = Fields.read(record.source(), record.offset(), E2eRecord.HEADER);
        ShortBuffer words = ShortBuffer.allocate(width * height);
        int[] sum = {PAYLOAD_CHECKSUM};
        record.source().readInPieces(record.payloadOffset(), HEADER, piece -> sum[0] += sumOfBytes(piece));
        record.source().readInPieces(record.payloadOffset() + HEADER, 2L * width * height, piece -> {
            words.put(piece.asShortBuffer());
            sum[0] += sumOfBytes(piece);
        });
        if (record.length() == HEADER + 2L * width * height && headers.i32(12) != 0 && headers.i32(12) != sum[0]) {
            reading.warn(
                    NoticeCode.FILE_DAMAGED, "the checksum of a B-scan does not match, so its pixels may be damaged");
        }
        return words.array();
    }

    // Eight bytes at a time, in four lanes of 16 bits, which are emptied before they can overflow.
    private static int sumOfBytes(ByteBuffer piece) {
        long[] block = new long[128];
        int sum = 0;
        for (LongBuffer longs = piece.asLongBuffer(); longs.hasRemaining(); ) {
            int count = Math.min(block.length, longs.remaining());
            longs.get(block, 0, count);
            long lanes = sumInLanes(block, count);
            for (int lane = 0; lane < Long.SIZE; lane += 16) {
                sum += (int) (lanes >>> lane) & 0xFFFF;
            }
        }
        for (int at = piece.limit() - piece.remaining() % 8; at < piece.limit(); at++) {
            sum += piece.get(at) & 0xFF;
        }
        return sum;
    }

    private static long sumInLanes(long[] block, int count) {
        long lanes = 0;
        for (int i = 0; i < count; i++) {
            lanes += (block[i] & EVEN_BYTES) + ((block[i] >>> 8) & EVEN_BYTES);
        }
        return lanes;
    }
}
