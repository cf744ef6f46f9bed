package org.octgrader.cli.models;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.Callable;
import org.jspecify.annotations.Nullable;
import org.octgrader.bundle.BiomarkerModel;
import org.octgrader.bundle.Bundle;
import org.octgrader.cli.common.LabelOption;
import org.octgrader.commands.Commands;
import org.octgrader.errors.MissingInputException;
import org.octgrader.scan.Vendor;
import org.octgrader.train.Recipe;
import org.octgrader.train.plan.Architecture;
import org.octgrader.train.plan.Schedule;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

@Command(name = "biomarkers", mixinStandardHelpOptions = true, description = "Trains an ensemble on labelled B-scans.")
final class TrainBiomarkersCommand implements Callable<Integer> {
    enum Preset {
        EMBEDDED,
        PAPER
    }

    @Mixin
    TrainOptions options;

    @Mixin
    LabelOption own;

    @Option(names = "--preset", description = "embedded (default), or paper: ten DRN-D-54 at 512 x 512.")
    Preset preset = Preset.EMBEDDED;

    @Option(names = "--architecture", paramLabel = "NAME", description = "${COMPLETION-CANDIDATES}.")
    @Nullable
    Architecture architecture;

    @Option(names = "--size", arity = "2", paramLabel = "PIXELS", description = "The input's width and height.")
    int @Nullable [] size;

    @Option(names = "--epochs", paramLabel = "N", description = "For the members; shared layers train in proportion.")
    @Nullable
    Double epochs;

    @Option(names = "--batch-size", paramLabel = "N", description = "B-scans in each of the members' steps.")
    @Nullable
    Integer batchSize;

    @Option(
            names = "--folds",
            paramLabel = "K",
            description = "The number of folds of patients, where the table has no fold column.")
    @Nullable
    Integer folds;

    @Option(names = "--name", description = "The bundle's name, which every result records.")
    String name = "unnamed";

    @Option(names = "--terms", paramLabel = "TEXT", description = "The terms on which the weights may be used.")
    String terms = "none stated.";

    @Option(names = "--notes", paramLabel = "FILE", description = "Markdown for the top of the model card.")
    @Nullable
    Path notes;

    @Option(
            names = "--vendor",
            paramLabel = "MAKE",
            description = "A make behind pictures that do not say: ${COMPLETION-CANDIDATES}.")
    List<Vendor> vendors = new ArrayList<>();

    @Override
    public Integer call() {
        Recipe recipe = Commands.checked(options.spec, this::recipe);
        String cardNotes = readNotes();
        return options.run(training -> reported(training.name(name)
                .terms(terms)
                .notes(cardNotes)
                .devices(vendors)
                .ownLabels(own.labels)
                .biomarkers(recipe)));
    }

    private Bundle reported(Bundle bundle) {
        for (BiomarkerModel.Output output : bundle.manifest().biomarkers().outputs()) {
            options.reportGate(output.label().name(), output.evidence());
        }
        return bundle;
    }

    private Recipe recipe() {
        Recipe recipe = preset == Preset.PAPER ? Recipe.PAPER : Recipe.EMBEDDED;
        recipe = architecture == null ? recipe : recipe.withArchitecture(architecture);
        recipe = size == null ? recipe : recipe.withSize(size[0], size[1]);
        recipe = epochs == null ? recipe : recipe.withEpochs(epochs);
        recipe = folds == null ? recipe : recipe.withFolds(folds);
        Schedule members =
                batchSize == null ? recipe.members() : recipe.members().withBatchSize(batchSize);
        return recipe.withSchedules(recipe.shared(), members);
    }

    private String readNotes() {
        try {
            return notes == null ? "" : Files.readString(notes);
        } catch (IOException e) {
            throw new MissingInputException(String.valueOf(notes), "cannot be read as UTF-8 text", "Check the path", e);
        }
    }
}
