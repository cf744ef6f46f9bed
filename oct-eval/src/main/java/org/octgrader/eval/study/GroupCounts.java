package org.octgrader.eval.study;

import java.util.List;
import java.util.Map;
import java.util.OptionalDouble;
import java.util.TreeMap;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.octgrader.eval.metrics.Grades;

/**
 * How often a model called each label in one group of images, such as a diagnosis.
 *
 * @param group the value of the group column
 * @param files the files in the group: volumes or lone images
 * @param assessed by label, the B-scans or images with a call
 * @param present by label, those called present
 */
public record GroupCounts(String group, int files, Map<String, Integer> assessed, Map<String, Integer> present) {
    /** Copies the maps. */
    public GroupCounts {
        assessed = Map.copyOf(assessed);
        present = Map.copyOf(present);
    }

    /** Returns the share of the group's calls for a label that were present. */
    public OptionalDouble share(String label) {
        int calls = assessed.getOrDefault(label, 0);
        return calls == 0 ? OptionalDouble.empty() : OptionalDouble.of((double) Keyed.get(present, label) / calls);
    }

    static List<GroupCounts> of(List<GradedImage> images, String column, Map<String, Grades> calls) {
        Map<String, List<Integer>> groups = IntStream.range(0, images.size())
                .filter(i -> images.get(i).note(column).isPresent())
                .boxed()
                .collect(Collectors.groupingBy(
                        i -> images.get(i).note(column).orElseThrow(),
                        () -> new TreeMap<>(String.CASE_INSENSITIVE_ORDER),
                        Collectors.toList()));
        return groups.entrySet().stream()
                .map(group -> count(group.getKey(), group.getValue(), images, calls))
                .toList();
    }

    private static GroupCounts count(
            String group, List<Integer> members, List<GradedImage> images, Map<String, Grades> calls) {
        return new GroupCounts(
                group,
                (int) members.stream()
                        .map(i -> images.get(i).key().image())
                        .distinct()
                        .count(),
                Keyed.map(calls.keySet(), label -> (int) members.stream()
                        .filter(Keyed.get(calls, label)::isKnown)
                        .count()),
                Keyed.map(calls.keySet(), label -> (int) members.stream()
                        .filter(Keyed.get(calls, label)::isPresent)
                        .count()));
    }
}
