package org.octgrader.io;

import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Objects;
import org.octgrader.errors.InputException;
import org.octgrader.errors.MissingInputException;
import org.octgrader.errors.UnsupportedInputException;
import org.octgrader.io.decode.Limits;
import org.octgrader.io.dicom.DicomReader;
import org.octgrader.io.folder.Node;
import org.octgrader.io.folder.PathNode;
import org.octgrader.io.spi.ScanSource;
import org.octgrader.scan.OctVolume;
import org.octgrader.scan.SeriesInfo;

/**
 * Reads scans: vendor files, DICOM, arrays, pictures, ZIP archives of them, and folders whose files form a whole. The format is found by content.
 *
 * <p>Every method is thread-safe, and throws an {@link InputException} for input that cannot be used. A volume that could
 * be read only in part says so in {@link OctVolume#warnings()} and {@link OctVolume#lostBScans()}. B-scans are decoded
 * in parallel, on the calling thread and the fork-join pool that it belongs to, or else the common one. An error calls a
 * file of a folder by its position in natural order, since its name may be that of a patient.
 */
public final class OctFiles {
    /** The most B-scans that a series may have. */
    public static final int MOST_B_SCANS = Limits.B_SCANS;

    private OctFiles() {}

    /**
     * Reads a file or folder that holds one series.
     *
     * @throws UnsupportedInputException if there are several; the message lists them
     */
    public static OctVolume read(Path path) {
        return open(path).read();
    }

    /** Reads one series of a file or folder, by its number in {@link #list}. */
    public static OctVolume read(Path path, int series) {
        return open(path).read(series);
    }

    /** Reads the one series of a file in memory; see {@link #open(byte[], String)}. */
    public static OctVolume read(byte[] content, String name) {
        return open(content, name).read();
    }

    /** Reads the one series of a stream; see {@link #open(InputStream, String)}. */
    public static OctVolume read(InputStream content, String name) {
        return open(content, name).read();
    }

    /** Reads every series of a stream; see {@link #open(InputStream, String)}. */
    public static List<OctVolume> readAll(InputStream content, String name) {
        return open(content, name).readAll();
    }

    /** Reads every series of a file or folder. */
    public static List<OctVolume> readAll(Path path) {
        return open(path).readAll();
    }

    /** Reads every series of a file in memory; see {@link #open(byte[], String)}. */
    public static List<OctVolume> readAll(byte[] content, String name) {
        return open(content, name).readAll();
    }

    /** Lists the series of a file or folder, without decoding pixels. */
    public static List<SeriesInfo> list(Path path) {
        return open(path).series();
    }

    /** Finds the series of a file or folder, to be read one by one, with raw values, or for their photographs. */
    public static OctFile open(Path path) {
        String name = path.toString();
        if (Files.isDirectory(path)) {
            return ScanFolders.open(new PathNode(path), name, new Readers());
        }
        ScanSource source = ScanSource.of(path);
        if (DicomReader.isIndex(source)) {
            Node media =
                    new PathNode(Objects.requireNonNull(path.toAbsolutePath().getParent()));
            return ScanFolders.dicom(name, DicomMedia.indexed(media, name, source));
        }
        return new Readers().open(source);
    }

    /**
     * Finds the series of a file in memory. The array is not copied, and must not change while the result is in use.
     *
     * @param content the whole file
     * @param name what errors call it; for a Zeiss .img, which has no header, the name that it was exported under
     */
    public static OctFile open(byte[] content, String name) {
        return new Readers().open(ScanSource.of(content, name));
    }

    /**
     * Finds the series of a file that comes as a stream, such as an upload. It is read to its end into memory; the caller
     * closes it. Send a scan of several files as a ZIP archive.
     *
     * @param content the whole file
     * @param name what errors call it; for a Zeiss .img, the name that it was exported under
     * @throws UnsupportedInputException as soon as the stream passes 1,000 MB or a quarter of the maximum heap
     */
    public static OctFile open(InputStream content, String name) {
        // Gathering a stream of unknown length takes twice its size.
        int limit = Limits.inMemory() / 2;
        try {
            byte[] bytes = content.readNBytes(limit + 1);
            if (bytes.length > limit) {
                throw new UnsupportedInputException(
                        name,
                        "is a stream of more than " + (limit >> 20) + " MB",
                        "Save it as a file, and give its path");
            }
            return open(bytes, name);
        } catch (IOException e) {
            throw new MissingInputException(name, "broke off while it was being read", "Send it again", e);
        }
    }

    /**
     * Lists the scan files directly in a folder, in natural order: 2 before 10. Hidden files, system files and the parts
     * of another scan, such as the pictures of a HEYEX XML export, are left out, as is a ZIP archive beside such a scan. A file that is named as a scan is
     * listed even where its content is not one, so that reading it reports the damage.
     */
    public static List<Path> scanFiles(Path folder) {
        return new FolderListing(new PathNode(folder), folder.toString(), new Readers())
                .scans().stream().map(entry -> ((PathNode) entry.file()).path()).toList();
    }

    /** Returns whether a file starts like a format that can be read. Reads about a kilobyte, and checks nothing else. */
    public static boolean isScan(Path file) {
        return Files.isRegularFile(file)
                && new Readers().find(ScanSource.of(file)).isPresent();
    }
}
