package org.octgrader.cli.models;

import java.util.Objects;
import java.util.concurrent.Callable;
import org.jspecify.annotations.Nullable;
import org.octgrader.bundle.Bundle;
import org.octgrader.bundle.StagerModel;
import org.octgrader.commands.BundleOption;
import org.octgrader.commands.Commands;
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

    @Mixin
    BundleOption bundle;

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
        StagerRecipe recipe = Commands.checked(options.spec, () -> epochs == null ? chosen : chosen.withEpochs(epochs));
        return options.run(training -> reported(training.staging(bundle.open(), recipe)));
    }

    private Bundle reported(Bundle staged) {
        for (StagerModel.Classifier classifier :
                Objects.requireNonNull(staged.manifest().stager()).classifiers()) {
            options.reportGate(classifier.finding().name(), classifier.evidence());
        }
        return staged;
    }
}
