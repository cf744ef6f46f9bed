package org.octgrader.spark.hadoop;

import java.io.FileNotFoundException;
import java.io.IOException;
import java.net.URI;
import java.nio.file.LinkOption;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.nio.file.WatchEvent;
import java.nio.file.WatchKey;
import java.nio.file.WatchService;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import org.apache.hadoop.fs.FileStatus;
import org.jspecify.annotations.Nullable;

/** A path in a {@link HadoopFileSystem}, always in normal form. Thread-safe. */
final class HadoopPath implements Path {
    private final HadoopFileSystem system;
    private final boolean absolute;
    private final List<String> names;
    // Kept from the listing or the first question, since each costs a request to an object store.
    private volatile @Nullable FileStatus status;

    private HadoopPath(HadoopFileSystem system, boolean absolute, List<String> names) {
        this.system = system;
        this.absolute = absolute;
        List<String> normal = new ArrayList<>();
        for (String name : names) {
            if (name.equals("..")
                    && !normal.isEmpty()
                    && !normal.get(normal.size() - 1).equals("..")) {
                normal.remove(normal.size() - 1);
            } else if (!name.isEmpty() && !name.equals(".")) {
                normal.add(name);
            }
        }
        this.names = List.copyOf(normal);
    }

    static HadoopPath parse(HadoopFileSystem system, String text) {
        return new HadoopPath(system, text.startsWith("/"), List.of(text.split("/", -1)));
    }

    Path child(FileStatus listed) {
        HadoopPath child = resolve(parse(system, listed.getPath().getName()));
        child.status = listed;
        return child;
    }

    org.apache.hadoop.fs.Path inHadoop() {
        URI root = system.hadoop.getUri();
        return new org.apache.hadoop.fs.Path(root.getScheme(), root.getAuthority(), "/" + String.join("/", names));
    }

    FileStatus status() throws IOException {
        FileStatus known = status;
        if (known == null) {
            try {
                known = system.hadoop.getFileStatus(inHadoop());
            } catch (FileNotFoundException e) {
                throw new NoSuchFileException(toString());
            }
            status = known;
        }
        return known;
    }

    @Override
    public HadoopFileSystem getFileSystem() {
        return system;
    }

    @Override
    public boolean isAbsolute() {
        return absolute;
    }

    @Override
    public @Nullable Path getRoot() {
        return absolute ? parse(system, "/") : null;
    }

    @Override
    public @Nullable Path getFileName() {
        return names.isEmpty() ? null : getName(names.size() - 1);
    }

    @Override
    public @Nullable Path getParent() {
        return names.size() > (absolute ? 0 : 1)
                ? new HadoopPath(system, absolute, names.subList(0, names.size() - 1))
                : null;
    }

    @Override
    public int getNameCount() {
        return names.size();
    }

    @Override
    public Path getName(int index) {
        return subpath(index, index + 1);
    }

    @Override
    public Path subpath(int begin, int end) {
        return new HadoopPath(system, false, names.subList(begin, end));
    }

    @Override
    public boolean startsWith(Path other) {
        return other instanceof HadoopPath start
                && start.absolute == absolute
                && start.names.equals(names.subList(0, Math.min(names.size(), start.names.size())));
    }

    @Override
    public boolean endsWith(Path other) {
        return other.isAbsolute()
                ? equals(other)
                : other.equals(subpath(Math.max(0, names.size() - other.getNameCount()), names.size()));
    }

    @Override
    public Path normalize() {
        return this;
    }

    @Override
    public HadoopPath resolve(Path other) {
        HadoopPath rest = (HadoopPath) other;
        return rest.absolute
                ? rest
                : new HadoopPath(
                        system,
                        absolute,
                        Stream.concat(names.stream(), rest.names.stream()).toList());
    }

    @Override
    public Path relativize(Path other) {
        if (!other.startsWith(this)) {
            throw new IllegalArgumentException("Only a path below this one can be made relative");
        }
        return other.subpath(names.size(), other.getNameCount());
    }

    @Override
    public URI toUri() {
        return inHadoop().toUri();
    }

    @Override
    public Path toAbsolutePath() {
        return absolute ? this : new HadoopPath(system, true, names);
    }

    @Override
    public Path toRealPath(LinkOption... options) throws IOException {
        status();
        return toAbsolutePath();
    }

    @Override
    public WatchKey register(WatchService watcher, WatchEvent.Kind<?>[] events, WatchEvent.Modifier... modifiers) {
        throw new UnsupportedOperationException();
    }

    @Override
    public int compareTo(Path other) {
        return toString().compareTo(other.toString());
    }

    @Override
    public boolean equals(@Nullable Object other) {
        return other instanceof HadoopPath path && toString().equals(path.toString());
    }

    @Override
    public int hashCode() {
        return names.hashCode();
    }

    @Override
    public String toString() {
        return absolute ? inHadoop().toString() : String.join("/", names);
    }
}
