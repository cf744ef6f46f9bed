package org.octgrader.io.spi;

import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.function.Supplier;

/** A source backed by an array. */
final class MemorySource extends ScanSource {
    private final byte[] content;
    private final String fileName;
    private final Map<String, byte[]> folder;

    MemorySource(byte[] content, String name, String fileName, Map<String, byte[]> folder) {
        super(name, content.length);
        this.content = content;
        this.fileName = fileName;
        this.folder = folder;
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
        return fileName;
    }

    @Override
    public <T> T whileOpen(Supplier<T> work) {
        return work.get();
    }

    @Override
    public Optional<ScanSource> sibling(String wanted) {
        Optional<String> found = folder.containsKey(wanted)
                ? Optional.of(wanted)
                : siblingNames().stream().filter(wanted::equalsIgnoreCase).findFirst();
        return found.map(other -> among(folder, other, name() + ", a file beside it"));
    }

    @Override
    public List<String> siblingNames() {
        return folder.keySet().stream().sorted().toList();
    }
}
