package org.octgrader.io.folder;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;
import org.octgrader.errors.MissingInputException;
import org.octgrader.io.spi.ScanSource;

/** A file or a folder of a file system. */
public record PathNode(Path path) implements Node {
    @Override
    public String fileName() {
        return String.valueOf(path.getFileName());
    }

    @Override
    public boolean isFolder() {
        return Files.isDirectory(path);
    }

    @Override
    public boolean isFile() {
        return Files.isRegularFile(path);
    }

    @Override
    public List<Node> children(String name) {
        try (Stream<Path> files = Files.list(path)) {
            return files.<Node>map(PathNode::new).toList();
        } catch (IOException | UncheckedIOException e) {
            // The cause is not kept, because its message is the path.
            throw new MissingInputException(
                    name, "is not a folder that can be read", "Check the path and its permissions");
        }
    }

    @Override
    public ScanSource source(String name) {
        return ScanSource.of(path, name);
    }
}
