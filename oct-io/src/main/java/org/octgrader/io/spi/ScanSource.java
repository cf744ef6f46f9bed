package org.octgrader.io.spi;

import java.nio.ByteBuffer;
import java.nio.charset.StandardCharsets;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;
import org.octgrader.errors.MalformedInputException;
import org.octgrader.errors.MissingInputException;
import org.octgrader.errors.UnsupportedInputException;

/**
 * The bytes of a file or an array, read by position. Every range is checked against the size before anything is
 * allocated. Safe to share between threads; a file is open only while it is being read, so there is nothing to close.
 */
public abstract sealed class ScanSource permits FileSource, MemorySource {
    private final String name;
    private final long size;

    ScanSource(String name, long size) {
        this.name = name;
        this.size = size;
    }

    /**
     * Returns the source for a regular file.
     *
     * @throws MissingInputException if there is no such file, or it may not be read
     */
    public static ScanSource of(Path file) {
        return of(file, file.toString());
    }

    /** Returns the source for a file that errors call by another name, because its own may identify a patient. */
    public static ScanSource of(Path file, String name) {
        return FileSource.open(file, name);
    }

    /** Returns a source that reads an array without copying it; the caller must not change it meanwhile. */
    public static ScanSource of(byte[] content, String name) {
        String fileName = name.substring(Math.max(name.lastIndexOf('/'), name.lastIndexOf('\\')) + 1);
        return new MemorySource(content, name, fileName, Map.of());
    }

    /**
     * Returns the source for one file of a folder in memory; the others are its siblings. Nothing is copied.
     *
     * @param folder the content of each file, by its name
     * @param fileName the file to read
     * @param name what errors call it
     */
    public static ScanSource among(Map<String, byte[]> folder, String fileName, String name) {
        return new MemorySource(Objects.requireNonNull(folder.get(fileName)), name, fileName, folder);
    }

    /** Returns what errors call it: the path or name as the caller gave it. */
    public final String name() {
        return name;
    }

    /** Returns the name without its folders. It may identify a patient. */
    public abstract String fileName();

    /** Returns the number of bytes. */
    public final long size() {
        return size;
    }

    /** Returns whether a range of bytes lies within the source. */
    public final boolean contains(long offset, long length) {
        return offset >= 0 && length >= 0 && length <= size - offset;
    }

    /** Returns a copy of a range, or throws {@link MalformedInputException} where the source does not contain it. */
    public final byte[] read(long offset, long length) {
        require(offset, length);
        if (length > Math.min(Integer.MAX_VALUE - 8, Runtime.getRuntime().maxMemory() / 2)) {
            throw unsupported("has a part of " + length + " bytes, too large for the heap", "Raise the heap with -Xmx");
        }
        ByteBuffer copy = ByteBuffer.allocate((int) length);
        readInPieces(offset, length, copy::put);
        return copy.array();
    }

    /**
     * Hands a range over piece by piece, without allocating. Each piece is little-endian and valid only during the call;
     * all but the last are a multiple of 8 bytes long. The consumer must not read from any source.
     */
    public final void readInPieces(long offset, long length, Consumer<ByteBuffer> consumer) {
        require(offset, length);
        transfer(offset, length, consumer);
    }

    /** Returns up to {@code length} first bytes as Latin-1 text, for matching a signature. */
    public final String head(int length) {
        return new String(read(0, Math.min(length, size)), StandardCharsets.ISO_8859_1);
    }

    /** Runs work that reads many times, with the file opened once. */
    public abstract <T> T whileOpen(Supplier<T> work);

    /** Returns the file of a name, in any case, in the same folder and nowhere else. A lone array has none. */
    public abstract Optional<ScanSource> sibling(String fileName);

    /** Returns the names of all entries in the same folder, sorted. */
    public abstract List<String> siblingNames();

    /** Returns the exception for damaged content; the problem is a clause such as "ends inside its header". */
    public final MalformedInputException malformed(String problem) {
        return malformed(problem, null);
    }

    /** Returns the exception for damaged content, with the failure behind it. */
    public final MalformedInputException malformed(String problem, @Nullable Throwable cause) {
        return new MalformedInputException(name, problem, "Copy or export the file again", cause);
    }

    /** Returns the exception for content that may be sound but cannot be used. */
    public final UnsupportedInputException unsupported(String problem, String remedy) {
        return new UnsupportedInputException(name, problem, remedy);
    }

    abstract void transfer(long offset, long length, Consumer<ByteBuffer> consumer);

    private void require(long offset, long length) {
        if (!contains(offset, length)) {
            throw malformed("is cut short or damaged: it has " + size + " bytes, but refers to " + length
                    + " bytes at position " + offset);
        }
    }

    @Override
    public final String toString() {
        return name;
    }
}
