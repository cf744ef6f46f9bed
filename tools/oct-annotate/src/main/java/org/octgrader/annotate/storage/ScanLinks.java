package org.octgrader.annotate.storage;

import java.io.IOException;
import java.nio.file.DirectoryStream;
import java.nio.file.FileSystemException;
import java.nio.file.Files;
import java.nio.file.LinkOption;
import java.nio.file.Path;
import java.util.List;
import java.util.Locale;
import java.util.Objects;
import java.util.Set;
import java.util.stream.Stream;
import org.octgrader.errors.InputException;
import org.octgrader.io.OctFiles;

/**
 * Makes the numbered paths of an export lead to the scans. Each is a folder of links under the files' own names, since
 * some formats are read by name or come in parts. Training so gets the original spacing and device, with no copy.
 */
public final class ScanLinks {
    // Hidden, so that a walk over the folder, such as a cohort run, does not meet each scan twice.
    private static final String FOLDER = ".scans";

    // This file is written once the links are known to lead to the graded pixels. It holds a digest of the source's
    // path and stamp, so that a later export can skip the check. Readers pass over it, as it is hidden.
    private static final String CHECKED = ".checked";

    private record Target(String path, String stamp, int series, String digest) {}

    private final Workspace workspace;
    private final Database database;

    public ScanLinks(Workspace workspace, Database database) {
        this.workspace = workspace;
        this.database = database;
    }

    /** Returns the path by which the exported tables name a scan's file. */
    public static String pathOf(int volume) {
        return String.format(Locale.ROOT, "%s/%04d", FOLDER, volume);
    }

    /** Makes a path of the tables lead to the file of a volume. Returns whether it has the pixels that were graded. */
    public boolean link(String path, int volume) throws IOException {
        Path alias = workspace.own(path);
        List<Target> targets = database.list(
                (row, context) -> new Target(row.getString(1), row.getString(2), row.getInt(3), row.getString(4)),
                "SELECT path, stamp, number, digest FROM location JOIN source USING (path) JOIN volume ON id = volume WHERE id = ?",
                volume);
        if (targets.isEmpty()) {
            remove(alias);
            return false;
        }
        Target target = targets.get(0);
        Path checked = alias.resolve(CHECKED);
        String state = Digests.of(target.path() + target.stamp());
        if (!target.stamp().isEmpty()
                && Files.exists(checked)
                && Files.readString(checked).equals(state)) {
            return true;
        }
        remove(alias);
        Files.createDirectories(alias);
        Path source = workspace.root().resolve(target.path());
        boolean folder = Files.isDirectory(source);
        linkAll(alias, folder ? filesOf(source) : List.of(source));
        boolean leads = leadsTo(alias, target);
        if (!leads && !folder) {
            Path parent = Objects.requireNonNull(source.getParent());
            Set<Path> scans = Set.copyOf(OctFiles.scanFiles(parent));
            linkAll(
                    alias,
                    filesOf(parent).stream()
                            .filter(part -> !scans.contains(part))
                            .toList());
            leads = leadsTo(alias, target);
        }
        if (leads) {
            Files.writeString(checked, state);
        } else {
            remove(alias);
        }
        return leads;
    }

    private static boolean leadsTo(Path alias, Target target) {
        try {
            Pixels.read(alias, target.series(), target.digest());
            return true;
        } catch (InputException e) {
            return false;
        }
    }

    private static List<Path> filesOf(Path folder) throws IOException {
        try (Stream<Path> entries = Files.list(folder)) {
            return entries.filter(Files::isRegularFile)
                    .filter(file -> !file.endsWith(CHECKED))
                    .toList();
        }
    }

    private static void linkAll(Path alias, List<Path> files) throws IOException {
        Path from = alias.toRealPath();
        for (Path file : files) {
            Path link = alias.resolve(file.getFileName());
            try {
                Files.createSymbolicLink(link, from.relativize(file));
            } catch (FileSystemException e) {
                // Windows allows links only in developer mode, and many shares and removable disks have none.
                Files.copy(file, link);
            }
        }
    }

    // Deletes the links, and never touches what they lead to.
    private static void remove(Path alias) throws IOException {
        if (Files.isDirectory(alias, LinkOption.NOFOLLOW_LINKS)) {
            try (DirectoryStream<Path> links = Files.newDirectoryStream(alias)) {
                for (Path link : links) {
                    Files.delete(link);
                }
            }
            Files.delete(alias);
        }
    }
}
