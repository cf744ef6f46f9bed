package org.octgrader.eval.study;

import java.nio.file.Path;
import java.text.Normalizer;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.UnaryOperator;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.octgrader.labels.ImageKey;

/** Compares the image paths of tables as text, so that the images need not be there, nor the platform the same. */
final class ImagePaths {
    private static final Pattern ABSOLUTE = Pattern.compile("/|[A-Za-z]:/");

    private ImagePaths() {}

    /** Returns what normalises keys, on one thread. It remembers each path, as the rows of a volume share one. */
    static UnaryOperator<ImageKey> normaliser() {
        Map<String, String> known = new HashMap<>();
        return key ->
                new ImageKey(known.computeIfAbsent(key.image(), ImagePaths::normalised), key.series(), key.bScan());
    }

    /** Returns the path with forward slashes and no needless steps. macOS stores accents apart from their letters. */
    static String normalised(String path) {
        String text = Normalizer.normalize(path, Normalizer.Form.NFC).replace('\\', '/');
        List<String> steps = new ArrayList<>();
        for (String step : text.split("/", -1)) {
            if (step.equals("..")
                    && !steps.isEmpty()
                    && !steps.get(steps.size() - 1).equals("..")) {
                steps.remove(steps.size() - 1);
            } else if (!step.isEmpty() && !step.equals(".")) {
                steps.add(step);
            }
        }
        return (text.startsWith("/") ? "/" : "") + String.join("/", steps);
    }

    /**
     * Pairs graded paths with predicted paths that lead to the same file. The graded ones start at their table; the
     * predicted ones at the working directory or at their table, whichever pairs more.
     */
    static Map<String, String> pairByLocation(
            String gradesTable, Set<String> graded, String predictionsTable, Set<String> predicted) {
        String here = normalised(Path.of("").toAbsolutePath().toString());
        String gradesFolder = folder(here, gradesTable);
        Map<String, List<String>> gradedByFile = index(graded, path -> resolve(gradesFolder, path));
        return Stream.of(here, folder(here, predictionsTable))
                .distinct()
                .map(start -> pairUnique(gradedByFile, index(predicted, path -> resolve(start, path))))
                .max(Comparator.comparingInt(Map::size))
                .orElseThrow();
    }

    /** Pairs paths of which one is the whole end of the other, the longest first, where no other path fits as well. */
    static Map<String, String> pairByEnding(Set<String> graded, Set<String> predicted) {
        Set<String> gradedLeft = new HashSet<>(graded);
        Set<String> predictedLeft = new HashSet<>(predicted);
        Map<String, String> pairs = new HashMap<>();
        int longest = graded.stream().mapToInt(path -> steps(path).size()).max().orElse(0);
        for (int length = longest; length > 0; length--) {
            int count = length;
            Map<String, List<String>> gradedByEnd = index(gradedLeft, path -> ending(path, count));
            Map<String, List<String>> predictedByEnd = index(predictedLeft, path -> ending(path, count));
            gradedByEnd.remove("");
            pairUnique(gradedByEnd, predictedByEnd).forEach((grade, prediction) -> {
                if (steps(grade).size() == count || steps(prediction).size() == count) {
                    pairs.put(grade, prediction);
                    gradedLeft.remove(grade);
                    predictedLeft.remove(prediction);
                }
            });
        }
        return pairs;
    }

    private static Map<String, String> pairUnique(
            Map<String, List<String>> graded, Map<String, List<String>> predicted) {
        Map<String, String> pairs = new HashMap<>();
        graded.forEach((key, paths) -> {
            List<String> others = predicted.getOrDefault(key, List.of());
            if (paths.size() == 1 && others.size() == 1) {
                pairs.put(paths.get(0), others.get(0));
            }
        });
        return pairs;
    }

    private static Map<String, List<String>> index(Collection<String> paths, UnaryOperator<String> key) {
        return paths.stream().collect(Collectors.groupingBy(key, HashMap::new, Collectors.toList()));
    }

    private static String ending(String path, int length) {
        List<String> steps = steps(path);
        return steps.size() < length ? "" : String.join("/", steps.subList(steps.size() - length, steps.size()));
    }

    private static List<String> steps(String path) {
        return Stream.of(path.split("/", -1))
                .filter(step -> !step.isEmpty() && !step.equals(".."))
                .toList();
    }

    private static String folder(String here, String table) {
        return resolve(resolve(here, normalised(table)), "..");
    }

    private static String resolve(String folder, String path) {
        return ABSOLUTE.matcher(path).lookingAt() ? path : normalised(folder + "/" + path);
    }
}
