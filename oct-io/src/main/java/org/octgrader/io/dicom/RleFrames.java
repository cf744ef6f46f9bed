package org.octgrader.io.dicom;

import com.twelvemonkeys.io.enc.PackBitsDecoder;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.nio.BufferOverflowException;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.List;
import org.octgrader.errors.MalformedInputException;
import org.octgrader.io.codec.Channels;
import org.octgrader.io.decode.Fields;
import org.octgrader.io.decode.Plane;
import org.octgrader.io.spi.ScanSource;

/** RLE Lossless (PS3.5 annex G): a frame is a PackBits segment for each byte of each channel, the high byte first. */
final class RleFrames {
    private static final int HEADER = 64;

    private RleFrames() {}

    static Channels decode(ScanSource frame, int width, int height, int channels, boolean wide) {
        int segments = wide ? 2 * channels : channels;
        if (Fields.read(frame, 0, HEADER).u32(0) != segments) {
            throw frame.malformed("has an RLE frame with another number of segments than its pixels need");
        }
        // Two bytes stand for at most 128, so a short frame cannot ask for much memory.
        if ((long) segments * width * height > 64 * frame.size()) {
            throw cutShort(frame);
        }
        List<Plane> planes = new ArrayList<>();
        for (int index = 0; index < segments; index += wide ? 2 : 1) {
            byte[] first = segment(frame, index, segments, width * height);
            planes.add(
                    wide
                            ? Plane.of(width, height, join(first, segment(frame, index + 1, segments, width * height)))
                            : Plane.of(width, height, first));
        }
        return new Channels(planes);
    }

    private static byte[] segment(ScanSource frame, int index, int segments, int pixels) {
        Fields offsets = Fields.read(frame, 4, HEADER - 4);
        long start = offsets.u32(4 * index);
        long end = index + 1 < segments ? offsets.u32(4 * index + 4) : frame.size();
        // The decoder is given room for exactly the pixels, so it never reads the byte that pads a segment.
        ByteBuffer bytes = ByteBuffer.allocate(pixels);
        try {
            PackBitsDecoder decoder = new PackBitsDecoder();
            InputStream packed = new ByteArrayInputStream(frame.read(start, end - start));
            while (bytes.hasRemaining() && packed.available() > 0) {
                decoder.decode(packed, bytes);
            }
        } catch (IOException | BufferOverflowException e) {
            throw cutShort(frame);
        }
        if (bytes.hasRemaining()) {
            throw cutShort(frame);
        }
        return bytes.array();
    }

    private static short[] join(byte[] high, byte[] low) {
        short[] samples = new short[high.length];
        for (int i = 0; i < samples.length; i++) {
            samples[i] = (short) ((high[i] << 8) | (low[i] & 0xFF));
        }
        return samples;
    }

    private static MalformedInputException cutShort(ScanSource frame) {
        return frame.malformed("has RLE data that is cut short or damaged");
    }
}
