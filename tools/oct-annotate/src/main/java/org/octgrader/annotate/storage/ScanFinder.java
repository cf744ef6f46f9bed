package org.octgrader.annotate.storage;

import java.io.IOException;
import java.nio.file.FileSystemLoopException;
import java.nio.file.FileVisitOption;
import java.nio.file.FileVisitResult;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.SimpleFileVisitor;
import java.nio.file.attribute.BasicFileAttributes;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Set;
import java.util.function.Predicate;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import org.octgrader.errors.InputException;
import org.octgrader.io.OctFiles;

/** Walks a tree for the files, and the folders of pictures, that each hold a scan. */
final class ScanFinder extends SimpleFileVisitor<Path> {
    private static final Pattern PICTURE = Pattern.compile("(?i).*\\.(png|jpe?g|tiff?|bmp|jp2)");

    /** A file or folder to read, with its scan files. The stamp changes when they do, and is empty where they are unknown. */
    record Source(Path path, List<Path> files, String stamp) {
        static Source of(Path path, List<Path> files) {
            return new Source(path, files, files.isEmpty() ? "" : ScanFinder.stamp(files));
        }
    }

    private final Path root;
    private final Predicate<Path> picturesApart;
    private final List<Source> found = new ArrayList<>();

    private ScanFinder(Path root, Predicate<Path> picturesApart) {
        this.root = root;
        this.picturesApart = picturesApart;
    }

    /** Lists the sources from {@code start} down. One that cannot be read is listed too, so that reading says why. */
    static List<Source> find(Path root, Path start, Predicate<Path> picturesApart) throws IOException {
        ScanFinder finder = new ScanFinder(root, picturesApart);
        Files.walkFileTree(start, Set.of(FileVisitOption.FOLLOW_LINKS), Integer.MAX_VALUE, finder);
        finder.found.sort(Comparator.comparing(Source::path));
        return finder.found;
    }

    @Override
    public FileVisitResult preVisitDirectory(Path folder, BasicFileAttributes attributes) {
        String name = String.valueOf(folder.getFileName());
        if (!folder.equals(root)
                && (name.startsWith(".") || name.equals("__MACOSX") || name.equals(Workspace.OWN_FOLDER))) {
            return FileVisitResult.SKIP_SUBTREE;
        }
        try {
            List<Path> files = OctFiles.scanFiles(folder);
            if (files.size() > 1 && !picturesApart.test(folder) && !folder.equals(root) && isOneScan(folder, files)) {
                found.add(Source.of(folder, files));
            } else {
                files.forEach(file -> found.add(Source.of(file, List.of(file))));
            }
        } catch (InputException e) {
            found.add(Source.of(folder, List.of()));
        }
        return FileVisitResult.CONTINUE;
    }

    @Override
    public FileVisitResult visitFileFailed(Path path, IOException failure) {
        if (!(failure instanceof FileSystemLoopException)) {
            found.add(Source.of(path, List.of()));
        }
        return FileVisitResult.CONTINUE;
    }

    private static boolean isOneScan(Path folder, List<Path> files) {
        try {
            OctFiles.open(folder);
            return true;
        } catch (InputException e) {
            // One damaged picture makes a damaged volume. It must not turn the others into unrelated B-scans.
            return !e.source().equals(folder.toString())
                    && files.stream()
                            .allMatch(file -> PICTURE.matcher(file.toString()).matches());
        }
    }

    private static String stamp(List<Path> files) {
        return Digests.of(files.stream()
                .map(Path::toFile)
                .map(file -> file.getName() + "/" + file.length() + "/" + file.lastModified())
                .collect(Collectors.joining("/")));
    }
}
