package org.octgrader.io;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.Iterator;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.stream.Collectors;
import org.octgrader.errors.InputException;
import org.octgrader.errors.MissingInputException;
import org.octgrader.errors.UnsupportedInputException;
import org.octgrader.io.FolderListing.Entry;
import org.octgrader.io.decode.Limits;
import org.octgrader.io.dicom.DicomReader;
import org.octgrader.io.folder.Node;
import org.octgrader.io.spi.ScanSource;
import org.octgrader.io.spi.StoredSeries;

/** Finds the files of DICOM media, which lie in nested folders: by the DICOMDIR, or else by walking. */
final class DicomMedia {
    private static final int DEEPEST = 8;
    private static final int MOST_FILES_AND_FOLDERS = 50_000;

    private DicomMedia() {}

    /** Reads the files that an index names. Each is looked up among what its folder lists, so none can lie outside. */
    static List<StoredSeries> indexed(Node top, String name, ScanSource index) {
        List<List<String>> paths = DicomReader.indexedFiles(index);
        Limits.checkCount(index, paths.size(), MOST_FILES_AND_FOLDERS, "files");
        Map<List<String>, Map<String, Node>> listings = new HashMap<>();
        List<ScanSource> sources = new ArrayList<>();
        List<InputException> failures = new ArrayList<>();
        for (int i = 0; i < paths.size(); i++) {
            String called = name + ", file " + (i + 1) + " of " + paths.size() + " in the DICOMDIR";
            try {
                sources.add(follow(top, paths.get(i), called, listings).source(called));
            } catch (MissingInputException e) {
                failures.add(e);
            }
        }
        return DicomReader.openFolder(name, sources, failures);
    }

    private static Node follow(
            Node top, List<String> path, String name, Map<List<String>, Map<String, Node>> listings) {
        Node node = top;
        for (int depth = 0; depth < path.size(); depth++) {
            Node folder = node;
            node = listings.computeIfAbsent(path.subList(0, depth), unused -> byPlainName(folder.children(name)))
                    .get(plain(path.get(depth)));
            if (node == null) {
                throw new MissingInputException(name, "does not exist", "Copy the DICOMDIR together with its folders");
            }
        }
        return node;
    }

    private static Map<String, Node> byPlainName(List<Node> nodes) {
        return NaturalOrder.sorted(nodes).stream()
                .collect(Collectors.toMap(node -> plain(node.fileName()), node -> node, (first, second) -> first));
    }

    // A mounted CD may show its names in lower case, and with ".;1" at the end.
    private static String plain(String fileName) {
        return fileName.toUpperCase(Locale.ROOT).replaceFirst("\\.?(;1)?$", "");
    }

    /** Returns the DICOM files under a folder; none if it holds any other scan, which reading them would pass over. */
    static List<ScanSource> nested(FolderListing top) {
        List<ScanSource> sources = new ArrayList<>();
        List<FolderListing> level = List.of(top);
        int seen = 0;
        for (int depth = 0; !level.isEmpty(); depth++) {
            List<FolderListing> next = new ArrayList<>();
            for (FolderListing parent : level) {
                for (Iterator<FolderListing> folders = parent.folders().iterator(); folders.hasNext(); ) {
                    FolderListing folder = folders.next();
                    seen += 1 + folder.scans().size();
                    if (depth == DEEPEST || seen > MOST_FILES_AND_FOLDERS) {
                        throw new UnsupportedInputException(
                                top.name(),
                                "has more than " + MOST_FILES_AND_FOLDERS + " files and folders, or more than "
                                        + DEEPEST + " levels of them",
                                "Name the folder of one study, or use oct cohort");
                    } else if (!folder.scans().stream().allMatch(Entry::isDicom)) {
                        return List.of();
                    }
                    folder.scans().forEach(entry -> sources.add(entry.source()));
                    next.add(folder);
                }
            }
            level = next;
        }
        return sources;
    }
}
