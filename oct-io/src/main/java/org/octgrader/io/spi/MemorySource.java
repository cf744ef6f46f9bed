package org.octgrader.io.spi;

import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.List;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.function.Supplier;

/** A source backed by an array. */
final class MemorySource extends ScanSource {
    private final byte[] content;

    MemorySource(byte[] content, String name) {
        super(name, content.length);
        this.content = content;
    }

    @Override
    void transfer(long offset, long length, Consumer<ByteBuffer> consumer) {
        consumer.accept(ByteBuffer.wrap(content, (int) offset, (int) length)
                .slice()
                .asReadOnlyBuffer()
                .order(ByteOrder.LITTLE_ENDIAN));
    }

    @Override
    public String fileName() {
        return name().substring(Math.max(name().lastIndexOf('/'), name().lastIndexOf('\\')) + 1);
    }

    @Override
    public <T> T whileOpen(Supplier<T> work) {
        return work.get();
    }

    @Override
    public Optional<ScanSource> sibling(String fileName) {
        return Optional.empty();
    }

    @Override
    public List<String> siblingNames() {
        return List.of();
    }
}
