package org.octgrader.io;

import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.octgrader.errors.MissingInputException;
import org.octgrader.io.array.MetaImageReader;
import org.octgrader.io.dicom.DicomReader;
import org.octgrader.io.folder.Node;
import org.octgrader.io.heidelberg.HeyexXmlReader;
import org.octgrader.io.picture.PictureReader;
import org.octgrader.io.spi.ScanReader;
import org.octgrader.io.spi.ScanSource;

/** What one folder holds: its scan files and its folders, each in natural order. */
final class FolderListing {
    // Such a file that no reader recognises is a damaged scan, and passing over it would lose a B-scan in silence.
    private static final Pattern SCAN_NAME = Pattern.compile(
            "(?i).*\\.(png|jpe?g|tiff?|bmp|jp2|dcm|e2e|sdb|vol|fda|fds|oct|mh[ad]|nii(\\.gz)?|npy|zip)");
    // Kept by systems, or read along with the scan that they belong to.
    private static final Pattern NOT_A_SCAN =
            Pattern.compile("(?i)\\..*|__MACOSX|thumbs\\.db|desktop\\.ini|dicomdir|.*\\.(pdb|edb)");
    private static final Pattern COUNTER =
            Pattern.compile("(?i)(?:b-?scan|scan|slice|frame|image|img)?[-_ ]?(\\d{1,5})\\.[a-z]{3,4}");

    /**
     * A scan file.
     *
     * @param name what errors call it
     * @param reader null where the file is named as a scan and is none, or may not be read
     */
    record Entry(Node file, String name, @Nullable ScanReader reader) {
        ScanSource source() {
            return file.source(name);
        }

        boolean isNamed(String pattern) {
            return file.fileName().toLowerCase(Locale.ROOT).matches(pattern);
        }

        /** Returns whether it is DICOM, or a damaged file that was. */
        boolean isDicom() {
            return reader instanceof DicomReader || (reader == null && isNamed(".*\\.dcm"));
        }
    }

    private final Node node;
    private final String name;
    private final Readers readers;
    private final List<Node> children;
    private final List<Node> folders = new ArrayList<>();
    private final List<Entry> scans = new ArrayList<>();

    FolderListing(Node folder, String name, Readers readers) {
        node = folder;
        this.name = name;
        this.readers = readers;
        children = NaturalOrder.sorted(folder.children(name));
        List<Node> files = new ArrayList<>();
        for (Node child : children) {
            if (!NOT_A_SCAN.matcher(child.fileName()).matches()) {
                (child.isFolder() ? folders : files).add(child);
            }
        }
        for (int index = 0; index < files.size(); index++) {
            addIfScan(files.get(index), name + ", " + label(files, index));
        }
        dropCompanions();
    }

    Node node() {
        return node;
    }

    /** Returns what errors call the folder. */
    String name() {
        return name;
    }

    List<Entry> scans() {
        return scans;
    }

    /** Lists the folders in this one, each when the stream reaches it. */
    Stream<FolderListing> folders() {
        return IntStream.range(0, folders.size())
                .mapToObj(i -> new FolderListing(
                        folders.get(i), name + ", folder " + (i + 1) + " of " + folders.size(), readers));
    }

    /** Returns the index of DICOM media. */
    Optional<ScanSource> dicomIndex() {
        return children.stream()
                .filter(child -> child.fileName().equalsIgnoreCase("DICOMDIR") && child.isFile())
                .findFirst()
                .map(index -> index.source(name + ", DICOMDIR"));
    }

    private void addIfScan(Node file, String called) {
        try {
            Optional<ScanReader> reader = file.isFile() ? readers.find(file.source(called)) : Optional.empty();
            if (reader.isPresent() || SCAN_NAME.matcher(file.fileName()).matches()) {
                scans.add(new Entry(file, called, reader.orElse(null)));
            }
        } catch (MissingInputException e) {
            // A file that may not be read could be a scan, whatever it is called.
            scans.add(new Entry(file, called, null));
        }
    }

    /** Leaves out the parts of another scan, and what people keep beside a scan of many files: its ZIP, or masks. */
    private void dropCompanions() {
        boolean export = count(HeyexXmlReader.class) > 0;
        if (export || count(PictureReader.class) > 1) {
            scans.removeIf(entry -> entry.isNamed(".*\\.(zip|npy|mh[ad]|nii(\\.gz)?)"));
        } else if (count(DicomReader.class) > 0) {
            scans.removeIf(entry -> entry.isNamed(".*\\.zip"));
        }
        if (export) {
            scans.removeIf(entry -> entry.reader() == null || entry.reader() instanceof PictureReader);
        }
        // Bare pixels can start like anything.
        if (count(MetaImageReader.class) > 0) {
            scans.removeIf(entry -> entry.isNamed(".*\\.z?raw"));
        }
    }

    private long count(Class<? extends ScanReader> format) {
        return scans.stream().filter(entry -> format.isInstance(entry.reader())).count();
    }

    /** The caller named only the folder, and a file may be named after its patient. A bare counter tells nothing. */
    private static String label(List<Node> files, int index) {
        Matcher name = COUNTER.matcher(files.get(index).fileName());
        boolean harmless = name.matches() && Integer.parseInt(name.group(1)) <= files.size();
        return "file " + (index + 1) + " of " + files.size() + (harmless ? " (" + name.group() + ")" : "");
    }
}
