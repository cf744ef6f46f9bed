package org.octgrader.io;

import java.nio.file.Path;
import java.util.Comparator;
import java.util.List;
import java.util.Locale;
import java.util.regex.Pattern;

/** Orders names as people count: 2 before 10, and case only as a last resort. */
final class NaturalOrder {
    private static final Pattern DIGITS = Pattern.compile("0*([0-9]+)");

    private NaturalOrder() {}

    static List<Path> sorted(List<Path> files) {
        record Keyed(String key, Path file) {}
        return files.stream()
                .map(file -> new Keyed(key(file.getFileName().toString()), file))
                .sorted(Comparator.comparing(Keyed::key).thenComparing(Keyed::file))
                .map(Keyed::file)
                .toList();
    }

    // A number sorts by its count of digits first, so it can be of any length.
    private static String key(String name) {
        return DIGITS.matcher(name.toLowerCase(Locale.ROOT))
                .replaceAll(number -> "0" + (char) ('a' + number.group(1).length()) + number.group(1));
    }
}
