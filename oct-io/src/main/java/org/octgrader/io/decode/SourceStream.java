package org.octgrader.io.decode;

import java.io.BufferedInputStream;
import java.io.InputStream;
import java.nio.ByteBuffer;
import org.octgrader.io.spi.ScanSource;

/** A range of a source as a stream. */
public final class SourceStream extends InputStream {
    private final ScanSource source;
    private final long end;
    private long position;

    private SourceStream(ScanSource source, long offset, long end) {
        this.source = source;
        this.end = end;
        position = offset;
    }

    /** Returns a buffered stream, which ends early where the source does. */
    public static InputStream of(ScanSource source, long offset, long length) {
        return new BufferedInputStream(
                new SourceStream(source, offset, Math.min(source.size(), offset + length)), 16 * 1024);
    }

    @Override
    public int read() {
        return position < end ? source.read(position++, 1)[0] & 0xFF : -1;
    }

    @Override
    public int read(byte[] target, int offset, int length) {
        if (position >= end) {
            return length == 0 ? 0 : -1;
        }
        int count = (int) Math.min(length, end - position);
        source.readInPieces(position, count, ByteBuffer.wrap(target, offset, count)::put);
        position += count;
        return count;
    }

    // GZIPInputStream looks for a further member only where this says that there is more.
    @Override
    public int available() {
        return (int) Math.max(0, Math.min(Integer.MAX_VALUE, end - position));
    }

    @Override
    public long skip(long count) {
        long skipped = Math.max(0, Math.min(count, end - position));
        position += skipped;
        return skipped;
    }
}
