package org.octgrader.io;

import java.math.BigInteger;
import java.util.Comparator;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.octgrader.io.folder.Node;

/** Orders names as people count: 2 before 10, and case only as a last resort. */
final class NaturalOrder {
    private static final Pattern DIGITS = Pattern.compile("0*([0-9]+)");

    private NaturalOrder() {}

    static List<Node> sorted(List<Node> files) {
        record Keyed(String key, Node file) {}
        return files.stream()
                .map(file -> new Keyed(key(file.fileName()), file))
                .sorted(Comparator.comparing(Keyed::key)
                        .thenComparing(keyed -> keyed.file().fileName()))
                .map(Keyed::file)
                .toList();
    }

    /** Returns whether one of the numbers in the names rises by the same step from each file to the next. */
    static boolean countEvenly(List<Node> sorted) {
        List<List<BigInteger>> numbers = sorted.stream()
                .map(file -> DIGITS.matcher(file.fileName())
                        .results()
                        .map(number -> new BigInteger(number.group()))
                        .toList())
                .toList();
        int places = numbers.stream().mapToInt(List::size).min().orElse(0);
        return IntStream.range(0, places).anyMatch(place -> {
            Set<BigInteger> steps = IntStream.range(1, numbers.size())
                    .mapToObj(i -> numbers.get(i)
                            .get(place)
                            .subtract(numbers.get(i - 1).get(place)))
                    .collect(Collectors.toSet());
            return steps.size() == 1 && !steps.contains(BigInteger.ZERO);
        });
    }

    // A number sorts by its count of digits first, so it can be of any length.
    private static String key(String name) {
        return DIGITS.matcher(name.toLowerCase(Locale.ROOT))
                .replaceAll(number -> "0" + (char) ('a' + number.group(1).length()) + number.group(1));
    }
}
