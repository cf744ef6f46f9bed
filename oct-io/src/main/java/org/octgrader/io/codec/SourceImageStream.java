package org.octgrader.io.codec;

import javax.imageio.stream.ImageInputStreamImpl;
import org.octgrader.io.spi.ScanSource;

/** A source as ImageIO reads it. Unlike the streams of ImageIO it knows its length and needs no cache or closing. */
final class SourceImageStream extends ImageInputStreamImpl {
    private static final int BLOCK = 16 * 1024;

    private final ScanSource source;
    private byte[] block = new byte[0];
    private long blockStart;

    SourceImageStream(ScanSource source) {
        this.source = source;
    }

    @Override
    public int read() {
        return available() == 0 ? -1 : block[(int) (streamPos++ - blockStart)] & 0xFF;
    }

    // Fills the request where it can: readShort and readInt take a short count for the end of the stream.
    @Override
    public int read(byte[] target, int offset, int length) {
        int done = 0;
        for (int count; done < length && (count = Math.min(length - done, available())) > 0; done += count) {
            System.arraycopy(block, (int) (streamPos - blockStart), target, offset + done, count);
            streamPos += count;
        }
        return done == 0 && length > 0 ? -1 : done;
    }

    private int available() {
        bitOffset = 0;
        if (streamPos >= source.size()) {
            return 0;
        }
        if (streamPos < blockStart || streamPos >= blockStart + block.length) {
            blockStart = streamPos;
            block = source.read(blockStart, Math.min(BLOCK, source.size() - blockStart));
        }
        return (int) (blockStart + block.length - streamPos);
    }

    @Override
    public long length() {
        return source.size();
    }
}
