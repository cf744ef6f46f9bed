package org.octgrader.cohort.archive;

import java.io.IOException;
import java.nio.file.DirectoryIteratorException;
import java.nio.file.DirectoryStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.function.Consumer;
import java.util.regex.Pattern;
import org.octgrader.errors.InputException;
import org.octgrader.io.OctFiles;

/**
 * Finds the scans directly in a folder of an archive. Immutable.
 *
 * @param tree the archive
 * @param each whether pictures are always graded apart, and never as the B-scans of one volume
 */
public record FolderScans(Tree tree, boolean each) {
    // Always a scan of its own. Going by the name, a folder of any number of these is neither opened nor held in
    // memory.
    private static final Pattern VENDOR_FILE = Pattern.compile("(?s).*\\.(e2e|vol|fda|fds|oct)");
    private static final Pattern DOCUMENT = Pattern.compile("(?s).*\\.(csv|tsv|txt|md|log|json|xlsx?|docx?|pdf|html)");

    /** Hands over each scan of a folder, and returns how many of its files belong to none. */
    public long find(Path folder, Consumer<ScanItem> found) {
        long others = 0;
        boolean worthOpening = false;
        try (DirectoryStream<Path> entries = Files.newDirectoryStream(folder, entry -> !Files.isDirectory(entry))) {
            for (Path file : entries) {
                if (!isVendorFile(file)) {
                    others++;
                    worthOpening |= !Tree.isHidden(file)
                            && !DOCUMENT.matcher(ScanItem.lowerCaseName(file)).matches();
                } else if (!tree.isSecondName(file)) {
                    found.accept(tree.item(file, ""));
                }
            }
            return worthOpening ? Math.max(0, others - findByContent(folder, found)) : others;
        } catch (IOException | DirectoryIteratorException | InputException e) {
            // Reading the folder as a scan fails in the same way, and gives it a row among the failures.
            found.accept(tree.item(folder, ""));
            return 0;
        }
    }

    /** Returns how many files, other than vendor files, belong to a scan. */
    private int findByContent(Path folder, Consumer<ScanItem> found) {
        List<Path> scans = OctFiles.scanFiles(folder);
        List<Path> files = scans.stream().filter(file -> !isVendorFile(file)).toList();
        String whyApart = "";
        if (!each && files.size() > 1 && files.size() <= OctFiles.MOST_B_SCANS) {
            try {
                if (joins(folder, scans)) {
                    found.accept(tree.item(folder, ""));
                    return files.size();
                }
            } catch (InputException e) {
                whyApart =
                        (e.source().equals(folder.toString()) ? "its folder " : "a file of its folder ") + e.problem();
            } catch (RuntimeException e) {
                whyApart = "its folder could not be read as a whole";
            }
        }
        Set<Path> used = new HashSet<>(files);
        for (Path file : files) {
            if (!tree.isSecondName(file)) {
                ScanItem item = tree.item(file, whyApart);
                found.accept(item);
                used.addAll(partsIfReadable(item));
            }
        }
        return used.size();
    }

    /** Returns whether reading the folder puts files together. Whole volumes are better kept apart, to resume by. */
    private static boolean joins(Path folder, List<Path> files) {
        int together = OctFiles.list(folder).size();
        int apart = 0;
        for (int i = 0; i < files.size() && apart <= together; i++) {
            try {
                apart += OctFiles.list(files.get(i)).size();
            } catch (InputException e) {
                // A photograph or a damaged file adds no series either way.
            }
        }
        return apart > together;
    }

    private static List<Path> partsIfReadable(ScanItem item) {
        try {
            return item.parts();
        } catch (InputException e) {
            return List.of(); // Grading reports it.
        }
    }

    private static boolean isVendorFile(Path file) {
        return !Tree.isHidden(file)
                && VENDOR_FILE.matcher(ScanItem.lowerCaseName(file)).matches();
    }
}
