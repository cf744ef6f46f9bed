package org.octgrader.cohort.archive;

import java.io.IOException;
import java.nio.file.DirectoryIteratorException;
import java.nio.file.DirectoryStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashSet;
import java.util.Set;
import java.util.StringJoiner;
import java.util.function.Consumer;
import java.util.stream.StreamSupport;
import org.octgrader.errors.MissingInputException;

/** The folders of an archive, and the names of its files. Immutable. */
public final class Tree {
    /** The file that marks a folder of results, which is no part of an archive. */
    public static final String STATE_FILE = "octgrader-state.db";

    private final Path root;

    private Tree(Path root) {
        this.root = root;
    }

    /** Returns the tree under a folder. */
    public static Tree under(Path folder) {
        try {
            return new Tree(folder.toRealPath());
        } catch (IOException e) {
            throw new MissingInputException(folder.toString(), "cannot be opened", "Check the path", e);
        }
    }

    /** Visits the root and every folder below it, once each, but for hidden ones and folders of results. */
    public void forEachFolder(Consumer<Path> visitor) {
        visit(root, new HashSet<>(), visitor);
    }

    /** Returns the item at a path. Its name is the same wherever the archive is mounted. */
    ScanItem item(Path path, String whyApart) {
        return new ScanItem(nameOf(path), path, whyApart);
    }

    Path root() {
        return root;
    }

    /** Returns whether a path is a link to something that the walk reaches under its own name. */
    boolean isSecondName(Path path) {
        try {
            if (!Files.isSymbolicLink(path)) {
                return false;
            }
            Path target = path.toRealPath();
            return root.startsWith(target)
                    || (target.startsWith(root)
                            && StreamSupport.stream(root.relativize(target).spliterator(), false)
                                    .noneMatch(Tree::isHidden));
        } catch (IOException e) {
            return false; // A broken link, which reading reports.
        }
    }

    static boolean isHidden(Path path) {
        return String.valueOf(path.getFileName()).startsWith(".");
    }

    private void visit(Path folder, Set<Path> ancestors, Consumer<Path> visitor) {
        Path real = folder;
        try {
            real = folder.toRealPath();
            if (!ancestors.add(real)) {
                return;
            }
            try (DirectoryStream<Path> entries = Files.newDirectoryStream(folder)) {
                for (Path entry : entries) {
                    if (Files.isDirectory(entry)
                            && !isHidden(entry)
                            && !isSecondName(entry)
                            && !Files.exists(entry.resolve(STATE_FILE))) {
                        visit(entry, ancestors, visitor);
                    }
                }
            }
        } catch (IOException | DirectoryIteratorException e) {
            // The visitor lists the folder too, and makes a failure of it.
        }
        ancestors.remove(real);
        visitor.accept(folder);
    }

    private String nameOf(Path path) {
        if (path.equals(root)) {
            return ".";
        }
        if (!path.startsWith(root)) {
            return path.toString();
        }
        StringJoiner name = new StringJoiner("/");
        root.relativize(path).forEach(part -> name.add(part.toString()));
        // Two names in an older encoding can decode alike, and one of the files would be lost.
        return name.toString().contains("\uFFFD")
                ? root.toUri().relativize(path.toUri()).toString()
                : name.toString();
    }
}
