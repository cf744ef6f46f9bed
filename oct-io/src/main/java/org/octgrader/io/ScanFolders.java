package org.octgrader.io;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.octgrader.errors.MissingInputException;
import org.octgrader.io.decode.SeriesPlan;
import org.octgrader.io.dicom.DicomReader;
import org.octgrader.io.heidelberg.E2eReader;
import org.octgrader.io.heidelberg.HeyexXmlReader;
import org.octgrader.io.picture.PictureReader;
import org.octgrader.io.spi.ScanReader;
import org.octgrader.io.spi.ScanSource;
import org.octgrader.notice.NoticeCode;

/** Decides which files of a folder are scans, and whether they form a whole. */
final class ScanFolders {
    // Such a file that no reader recognises is a damaged scan, and passing over it would lose a B-scan in silence.
    private static final Pattern SCAN_NAME =
            Pattern.compile("(?i).*\\.(png|jpe?g|tiff?|bmp|jp2|dcm|e2e|sdb|vol|fda|fds|oct)");
    // Kept by systems, or read along with the scan that they belong to.
    private static final Pattern NOT_A_SCAN =
            Pattern.compile("(?i)\\..*|thumbs\\.db|desktop\\.ini|dicomdir|.*\\.(pdb|edb)");

    private static final Pattern COUNTER =
            Pattern.compile("(?i)(?:b-?scan|scan|slice|frame|image|img)?[-_ ]?(\\d{1,5})\\.[a-z]{3,4}");

    private record Entry(Path path, String name, @Nullable ScanReader reader) {
        ScanSource source() {
            return ScanSource.of(path, name);
        }
    }

    private ScanFolders() {}

    static List<Path> scanFiles(Path folder, Readers readers) {
        return entries(folder, readers).stream().map(Entry::path).toList();
    }

    static OctFile open(Path folder, Readers readers) {
        String name = folder.toString();
        List<Entry> entries = entries(folder, readers);
        if (entries.isEmpty()) {
            throw new MissingInputException(
                    name, "has no scan or picture in it", "Name the folder that holds the files themselves");
        }
        List<ScanSource> sources = entries.stream().map(Entry::source).toList();
        if (sources.size() == 1) {
            return readers.open(sources.get(0));
        }
        if (entries.stream().anyMatch(entry -> entry.reader() instanceof DicomReader)
                && entries.stream()
                        .allMatch(entry -> entry.reader() instanceof DicomReader || entry.reader() == null)) {
            return new OctFile(name, new DicomReader().format(), DicomReader.openFolder(name, sources));
        }
        List<ScanReader> formats = entries.stream()
                .map(entry -> entry.reader() == null ? readers.require(entry.source()) : entry.reader())
                .distinct()
                .toList();
        ScanReader reader = formats.get(0);
        if (formats.size() == 1 && reader instanceof PictureReader) {
            SeriesPlan stack = PictureReader.stack(name, sources);
            if (!NaturalOrder.countEvenly(entries.stream().map(Entry::path).toList())) {
                stack.warn(
                        NoticeCode.UNEVEN_NUMBERING,
                        "the pictures are not numbered evenly, so they may be unrelated, out of order or incomplete");
            }
            return new OctFile(name, reader.format(), List.of(stack.toSeries()));
        }
        if (formats.size() == 1 && sources.stream().allMatch(E2eReader::isDatabaseSeries)) {
            return new OctFile(
                    name,
                    reader.format(),
                    sources.stream()
                            .flatMap(source -> source.whileOpen(() -> reader.open(source)).stream())
                            .toList());
        }
        throw PictureReader.notOneVolume(name, "it holds " + sources.size() + " separate scan files");
    }

    private static List<Entry> entries(Path folder, Readers readers) {
        List<Path> files = NaturalOrder.sorted(list(folder));
        List<Entry> entries = new ArrayList<>();
        for (int index = 0; index < files.size(); index++) {
            Path file = files.get(index);
            String name = folder + ", " + label(files, index);
            boolean regular = Files.isRegularFile(file);
            boolean readable = regular && Files.isReadable(file);
            Optional<ScanReader> reader = readable ? readers.find(ScanSource.of(file, name)) : Optional.empty();
            // A file that may not be read could be a scan, whatever it is called.
            if (reader.isPresent()
                    || (regular && !readable)
                    || SCAN_NAME.matcher(file.getFileName().toString()).matches()) {
                entries.add(new Entry(file, name, reader.orElse(null)));
            }
        }
        if (entries.stream().anyMatch(entry -> entry.reader() instanceof HeyexXmlReader)) {
            entries.removeIf(entry -> entry.reader() == null || entry.reader() instanceof PictureReader);
        }
        return entries;
    }

    /** The caller named only the folder, and a file may be named after its patient. A bare counter tells nothing. */
    private static String label(List<Path> files, int index) {
        Matcher name = COUNTER.matcher(files.get(index).getFileName().toString());
        boolean harmless = name.matches() && Integer.parseInt(name.group(1)) <= files.size();
        return "file " + (index + 1) + " of " + files.size() + (harmless ? " (" + name.group() + ")" : "");
    }

    private static List<Path> list(Path folder) {
        try (Stream<Path> files = Files.list(folder)) {
            return files.filter(file ->
                            !NOT_A_SCAN.matcher(file.getFileName().toString()).matches() && !Files.isDirectory(file))
                    .toList();
        } catch (IOException | UncheckedIOException e) {
            throw new MissingInputException(
                    folder.toString(), "is not a folder that can be read", "Check the path and its permissions", e);
        }
    }
}
