package org.octgrader.cohort.archive;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import java.util.function.Predicate;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.octgrader.errors.InputException;
import org.octgrader.errors.MissingInputException;
import org.octgrader.io.OctFiles;

/**
 * A file, or a folder whose files form a whole, that is read in one go. Immutable.
 *
 * @param name its path within the archive, which may identify a patient
 * @param path where it is
 * @param whyApart why it is not read together with the other files of its folder, without names; or empty
 */
public record ScanItem(String name, Path path, String whyApart) {
    // The reader refuses a larger one, which would otherwise fill the heap here and stop the whole run.
    private static final long LARGEST_XML = Runtime.getRuntime().maxMemory() / 8;
    private static final Pattern EXPORTED_PICTURE = Pattern.compile("[\\\\/>]([^\\\\/<>]+)</ExamURL>");
    private static final Pattern DATA_FILE = Pattern.compile("ElementDataFile\\h*=(.+)");

    /** Returns every file on which the result depends, always in the same order. */
    public List<Path> parts() {
        if (Files.isDirectory(path)) {
            return OctFiles.scanFiles(path);
        }
        String lowerCase = lowerCaseName(path);
        try {
            if (lowerCase.endsWith(".sdb")) {
                return withSiblings(sibling -> sibling.endsWith(".pdb") || sibling.endsWith(".edb"));
            }
            return lowerCase.matches("(?s).*\\.(xml|mhd)")
                            && Files.isRegularFile(path)
                            && Files.size(path) < LARGEST_XML
                    ? withSiblings(namedFiles(lowerCase.endsWith(".xml") ? EXPORTED_PICTURE : DATA_FILE)::contains)
                    : List.of(path);
        } catch (IOException | UncheckedIOException e) {
            throw unreadable(e);
        }
    }

    /** Returns the error for a failure to read it. */
    public InputException unreadable(Exception cause) {
        return new MissingInputException(
                path.toString(),
                Files.notExists(path) ? "does not exist" : "cannot be read",
                "Check the path and its permissions",
                cause);
    }

    static String lowerCaseName(Path file) {
        return String.valueOf(file.getFileName()).toLowerCase(Locale.ROOT);
    }

    // A HEYEX XML export and a MetaImage header keep their pixels in files that they name.
    private Set<String> namedFiles(Pattern mention) throws IOException {
        Matcher names = mention.matcher(new String(Files.readAllBytes(path), StandardCharsets.UTF_8));
        return names.results()
                .map(found -> found.group(1).strip().toLowerCase(Locale.ROOT))
                .collect(Collectors.toSet());
    }

    private List<Path> withSiblings(Predicate<String> lowerCaseName) throws IOException {
        try (Stream<Path> siblings = Files.list(path.resolveSibling("."))) {
            Stream<Path> chosen = siblings.filter(file -> lowerCaseName.test(lowerCaseName(file)));
            return Stream.concat(Stream.of(path), chosen.map(Path::normalize).sorted())
                    .toList();
        }
    }

    @Override
    public String toString() {
        return "ScanItem[withheld]";
    }
}
