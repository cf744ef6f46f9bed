package org.octgrader.cli;

import java.nio.file.Path;
import java.util.concurrent.Callable;
import org.jspecify.annotations.Nullable;
import org.octgrader.bundle.Bundle;
import org.octgrader.train.StagerRecipe;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

@Command(
        name = "staging",
        mixinStandardHelpOptions = true,
        description = "Gives a bundle a stager, from labelled volumes or else from stacks assembled out of B-scans.")
final class TrainStagingCommand implements Callable<Integer> {
    enum Preset {
        EMBEDDED,
        PAPER,
        RESNET3D
    }

    @Mixin
    TrainOptions options;

    @Option(
            names = "--bundle",
            paramLabel = "PATH",
            description = "The bundle to start from; the embedded one by default.")
    @Nullable
    Path bundle;

    @Option(names = "--preset", description = "embedded (default), paper, or the resnet3d baseline.")
    Preset preset = Preset.EMBEDDED;

    @Option(names = "--epochs", paramLabel = "N", description = "For each stage.")
    @Nullable
    Double epochs;

    @Override
    public Integer call() {
        StagerRecipe chosen = switch (preset) {
            case EMBEDDED -> StagerRecipe.EMBEDDED;
            case PAPER -> StagerRecipe.PAPER;
            case RESNET3D -> StagerRecipe.RESNET_3D;
        };
        StagerRecipe recipe = options.checked(() -> epochs == null ? chosen : chosen.withEpochs(epochs));
        return options.run(
                training -> training.staging(bundle == null ? Bundle.embedded() : Bundle.open(bundle), recipe));
    }
}
