package org.octgrader.io.heidelberg;

import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import java.util.function.Supplier;
import java.util.stream.Collectors;
import org.octgrader.io.decode.SeriesPlan;
import org.octgrader.io.spi.ScanSource;
import org.octgrader.scan.Photograph;

/** Splits a series whose B-scans differ in size, as the lines and circles of one disc scan can. */
final class SizeGroups {
    private SizeGroups() {}

    /** Returns a plan for each size, in stored order and each with all the photographs; one even with no B-scans. */
    static <T> List<SeriesPlan> plans(
            ScanSource source,
            List<T> bScans,
            Function<T, List<Integer>> size,
            Function<List<T>, SeriesPlan> planner,
            List<Supplier<Photograph>> photographs) {
        Map<List<Integer>, List<T>> bySize =
                bScans.stream().collect(Collectors.groupingBy(size, LinkedHashMap::new, Collectors.toList()));
        List<SeriesPlan> plans = bySize.isEmpty()
                ? List.of(SeriesPlan.ofPhotographs(source))
                : bySize.values().stream().map(planner).toList();
        plans.forEach(plan -> photographs.forEach(plan::addPhotograph));
        return plans;
    }
}
