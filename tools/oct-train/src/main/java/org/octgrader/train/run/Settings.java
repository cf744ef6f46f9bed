package org.octgrader.train.run;

import java.nio.file.Path;
import java.util.List;
import java.util.Objects;
import java.util.function.Consumer;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.octgrader.scan.Vendor;
import org.octgrader.train.Progress;
import org.octgrader.train.data.Example;
import org.octgrader.train.torch.StartingWeights;
import org.octgrader.train.torch.TrainingLoop;

/** What every kind of training is told, apart from its recipe. */
public record Settings(
        Path labels,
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

    /** Returns the stated devices, and those that the scan files name. */
    public List<Vendor> devicesOf(List<Example> examples) {
        return Stream.concat(
                        devices.stream(), examples.stream().map(Example::vendor).filter(Objects::nonNull))
                .distinct()
                .sorted()
                .toList();
    }
}
