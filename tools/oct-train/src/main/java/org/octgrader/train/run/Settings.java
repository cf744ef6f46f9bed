package org.octgrader.train.run;

import java.nio.file.Path;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Consumer;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.octgrader.bundle.Evidence;
import org.octgrader.bundle.Make;
import org.octgrader.grading.Label;
import org.octgrader.scan.Vendor;
import org.octgrader.train.data.Example;
import org.octgrader.train.plan.Progress;
import org.octgrader.train.torch.StartingWeights;
import org.octgrader.train.torch.TrainingLoop;

/**
 * What every kind of training is told, apart from its recipe.
 *
 * @param ownLabels the columns of the table that are labels of the user's own
 * @param devices the makes behind pictures that do not say
 */
public record Settings(
        Path labels,
        List<Label> ownLabels,
        @Nullable Path extents,
        Path checkpoints,
        StartingWeights startingWeights,
        long seed,
        int threads,
        String name,
        String terms,
        String notes,
        List<Vendor> devices,
        Consumer<Progress> listener) {
    public TrainingLoop loop() {
        return new TrainingLoop(checkpoints, "", seed, listener);
    }

    /** Returns the stated makes, and those that the scan files name for enough patients to have been checked. */
    public List<Make> devicesOf(List<Example> examples) {
        Map<Make, Set<Integer>> patients = examples.stream()
                .filter(Example::isInAFold)
                .collect(
                        Collectors.groupingBy(Example::make, Collectors.mapping(Example::patient, Collectors.toSet())));
        Stream<Make> named = patients.entrySet().stream()
                .filter(make -> make.getValue().size() >= Evidence.LEAST_PATIENTS)
                .map(Map.Entry::getKey);
        return Stream.concat(devices.stream().map(Make::of), named)
                .filter(Make::isSpecific)
                .distinct()
                .sorted(Comparator.comparing(Make::toString))
                .toList();
    }
}
