package org.octgrader.io.decode;

import org.octgrader.io.spi.ScanSource;

/** Serves many small, nearby reads from one larger one. Not thread-safe. */
public final class ReadAhead {
    private final ScanSource source;
    private final int size;
    private long start;
    private Fields block;

    public ReadAhead(ScanSource source, int size) {
        this.source = source;
        this.size = size;
        block = Fields.wrap(source, new byte[0]);
    }

    public Fields at(long offset, int length) {
        if (!block.has(offset - start, length)) {
            block = Fields.read(source, offset, Math.max(length, Math.min(size, source.size() - offset)));
            start = offset;
        }
        return block.slice((int) (offset - start), length);
    }
}
