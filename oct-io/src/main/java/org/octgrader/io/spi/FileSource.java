package org.octgrader.io.spi;

import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.channels.ClosedChannelException;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.InvalidPathException;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.nio.file.attribute.BasicFileAttributes;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.concurrent.CancellationException;
import java.util.function.Consumer;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.octgrader.errors.MissingInputException;

/** A source backed by a file. It is not mapped, because a mapping cannot be released and locks the file on Windows. */
final class FileSource extends ScanSource {
    // Small enough to stay in the processor cache between the read and its consumer.
    private static final ThreadLocal<ByteBuffer> PIECE =
            ThreadLocal.withInitial(() -> ByteBuffer.allocateDirect(128 * 1024));

    private final Path file;
    private @Nullable FileChannel channel;
    private int users;

    private FileSource(Path file, String name, long size) {
        super(name, size);
        this.file = file;
    }

    static FileSource open(Path file, String name) {
        try {
            BasicFileAttributes attributes = Files.readAttributes(file, BasicFileAttributes.class);
            if (!attributes.isRegularFile()) {
                throw new MissingInputException(name, "is not a regular file", "Check the path");
            }
            return new FileSource(file, name, attributes.size());
        } catch (NoSuchFileException e) {
            throw new MissingInputException(name, "does not exist", "Check the path");
        } catch (IOException e) {
            throw unreadable(name);
        }
    }

    @Override
    public String fileName() {
        return String.valueOf(file.getFileName());
    }

    @Override
    void transfer(long offset, long length, Consumer<ByteBuffer> consumer) {
        ByteBuffer piece = PIECE.get();
        FileChannel open = acquire();
        try {
            for (long done = 0; done < length; done += piece.capacity()) {
                piece.clear().limit((int) Math.min(piece.capacity(), length - done));
                while (piece.hasRemaining()) {
                    if (open.read(piece, offset + done + piece.position()) < 0) {
                        throw malformed("became shorter while it was being read");
                    }
                }
                consumer.accept(piece.flip().order(ByteOrder.LITTLE_ENDIAN));
            }
        } catch (ClosedChannelException e) {
            throw new CancellationException("Interrupted while reading " + name());
        } catch (IOException e) {
            throw unreadable(name());
        } finally {
            release();
        }
    }

    @Override
    public <T> T whileOpen(Supplier<T> work) {
        acquire();
        try {
            return work.get();
        } finally {
            release();
        }
    }

    private synchronized FileChannel acquire() {
        try {
            // An interrupt closes the channel; later reads are not to suffer for it.
            if (channel == null || !channel.isOpen()) {
                channel = FileChannel.open(file);
            }
        } catch (IOException e) {
            throw unreadable(name());
        }
        users++;
        return channel;
    }

    private synchronized void release() {
        if (--users == 0 && channel != null) {
            try {
                channel.close();
            } catch (IOException e) {
                throw unreadable(name());
            }
        }
    }

    @Override
    public Optional<ScanSource> sibling(String fileName) {
        return inFolder(fileName)
                .or(() -> siblingNames().stream()
                        .filter(fileName::equalsIgnoreCase)
                        .findFirst()
                        .flatMap(this::inFolder));
    }

    private Optional<ScanSource> inFolder(String fileName) {
        try {
            Path other = file.resolveSibling(fileName);
            if (!Objects.equals(other.getParent(), file.getParent()) || !Files.isRegularFile(other)) {
                return Optional.empty();
            }
            // Where the file itself is a link, the folder is a view of a store, and all its entries are links.
            boolean leaves = Files.isSymbolicLink(other)
                    && !Files.isSymbolicLink(file)
                    && !other.toRealPath().startsWith(folder().toRealPath());
            return leaves ? Optional.empty() : Optional.of(open(other, name() + ", a file beside it"));
        } catch (InvalidPathException | IOException e) {
            return Optional.empty();
        }
    }

    @Override
    public List<String> siblingNames() {
        try (Stream<Path> entries = Files.list(folder())) {
            return entries.map(entry -> entry.getFileName().toString()).sorted().toList();
        } catch (IOException e) {
            throw unreadable(name() + ", its folder");
        }
    }

    private Path folder() {
        return Objects.requireNonNull(file.toAbsolutePath().getParent());
    }

    // The cause is not kept, because its message is the path.
    private static MissingInputException unreadable(String name) {
        return new MissingInputException(name, "cannot be read", "Check that it exists and that you may read it");
    }
}
