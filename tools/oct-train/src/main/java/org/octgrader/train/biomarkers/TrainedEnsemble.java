package org.octgrader.train.biomarkers;

import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;
import org.octgrader.grading.Biomarker;
import org.octgrader.train.Recipe;
import org.octgrader.train.Schedule;
import org.octgrader.train.data.Example;
import org.octgrader.train.network.Backbone;
import org.octgrader.train.network.Head;
import org.octgrader.train.network.Network;
import org.octgrader.train.torch.Model;
import org.octgrader.train.torch.StartingWeights;
import org.octgrader.train.torch.TrainingLoop;

/**
 * An ensemble's weights, in native memory until closed. Shared layers learn only from rows that are in no fold, so every
 * fold stays unseen by them and by its own member.
 */
final class TrainedEnsemble implements AutoCloseable {
    /** With fewer rows, shared layers would be worse than those that each member can learn from its folds. */
    private static final int LEAST_ROWS_TO_SHARE = 200;

    private final Recipe recipe;
    private final Backbone backbone;
    private final Head head;
    private final Model start;
    private final List<Model> members = new ArrayList<>();
    private @Nullable Model trunk;

    TrainedEnsemble(Recipe recipe, long seed) {
        this.recipe = recipe;
        backbone = Backbone.of(recipe.architecture(), recipe.input().channels());
        head = new Head(Biomarker.ALL.size(), true, recipe.dropout());
        start = Model.create(backbone.network(), head, seed);
    }

    void train(List<Example> examples, int folds, StartingWeights weights, TrainingLoop anyLoop) {
        TrainingLoop loop = anyLoop.dependingOn(recipe.architecture(), recipe.dropout(), weights);
        weights.applyTo(start, backbone.hubName());
        List<Example> unfolded =
                examples.stream().filter(example -> !example.isInAFold()).toList();
        Schedule shared = recipe.shared();
        Network own = backbone.network();
        if (shared != null && unfolded.size() >= LEAST_ROWS_TO_SHARE) {
            learning().startAtPrior(start, unfolded);
            learning().run(loop, "shared layers", null, List.of(start), unfolded, shared);
            start.parameters().roundToHalfPrecision();
            trunk = start.before(backbone.sharedStages());
            own = own.from(backbone.sharedStages());
        }
        for (int fold = 0; fold < folds; fold++) {
            int heldOut = fold;
            Model member = Model.create(own, head, loop.seed());
            members.add(member);
            member.parameters().startFrom(start.parameters());
            learning()
                    .startAtPrior(
                            member,
                            examples.stream()
                                    .filter(example -> example.fold() != heldOut)
                                    .toList());
        }
        learning().run(loop.dependingOn(String.valueOf(shared)), "members", trunk, members, examples, recipe.members());
        members.forEach(member -> member.parameters().roundToHalfPrecision());
    }

    BScanLearning learning() {
        return new BScanLearning(
                recipe.input(),
                example -> example.label(Biomarker.HEALTHY) == 1,
                recipe.positiveExponent(),
                recipe.labelSmoothing());
    }

    @Nullable
    Model trunk() {
        return trunk;
    }

    List<Model> members() {
        return members;
    }

    @Override
    public void close() {
        members.forEach(Model::close);
        start.close();
    }
}
