package org.octgrader.train.biomarkers;

import java.util.ArrayList;
import java.util.List;
import java.util.function.IntFunction;
import org.bytedeco.pytorch.Tensor;
import org.octgrader.bundle.Graph;
import org.octgrader.scan.GreyImage;
import org.octgrader.train.data.Example;
import org.octgrader.train.network.Backbone;
import org.octgrader.train.network.Head;
import org.octgrader.train.onnx.ActivationRanges;
import org.octgrader.train.onnx.GraphExport;
import org.octgrader.train.plan.EnsemblePlan;
import org.octgrader.train.torch.Model;
import org.octgrader.train.torch.StartingWeights;
import org.octgrader.train.torch.Tensors;
import org.octgrader.train.torch.TrainingLoop;

/** The ensemble of Kurmann et al. (2019): a whole network with a pooled head for each fold, which never sees that fold. */
final class FoldEnsemble implements TrainedEnsemble {
    private final EnsemblePlan recipe;
    private final List<String> labels;
    private final long seed;
    private final List<Model> members = new ArrayList<>();

    FoldEnsemble(EnsemblePlan recipe, List<String> labels, long seed) {
        this.recipe = recipe;
        this.labels = labels;
        this.seed = seed;
    }

    @Override
    public void train(List<Example> examples, int folds, StartingWeights weights, TrainingLoop loop) {
        Backbone backbone = Backbone.of(recipe.architecture(), recipe.input().channels());
        while (members.size() < folds) {
            Model member = Model.create(backbone.network(), new Head(labels.size(), true, recipe.dropout()), seed);
            members.add(member);
            weights.applyTo(member.parameters(), backbone.hubName());
        }
        new BScanLearning(recipe.input(), labels, recipe.positiveExponent(), recipe.labelSmoothing())
                .trainPooled(
                        loop.dependingOn(recipe.architecture(), recipe.dropout(), labels, weights),
                        "members",
                        members,
                        examples,
                        recipe.members());
        members.forEach(member -> member.parameters().roundToHalfPrecision());
    }

    @Override
    public Graphs export(IntFunction<List<GreyImage>> framesWithoutFold) {
        GraphExport export = new GraphExport();
        List<Graph> graphs = new ArrayList<>();
        for (Model member : members) {
            int fold = graphs.size();
            graphs.add(export.member(
                    fold, member, ActivationRanges.of(member.body(), recipe.input(), framesWithoutFold.apply(fold))));
        }
        return new Graphs(null, graphs, GraphExport.POOLED_OUTPUTS, export.files());
    }

    @Override
    public List<float[]> logits(Tensor picture) {
        return members.stream()
                .map(member -> Tensors.values(member.logits(picture, false)))
                .toList();
    }

    @Override
    public String description() {
        return "An ensemble of " + members.size() + " " + recipe.architecture()
                + " networks, each of which leaves out one fold of patients (" + recipe.members() + ").";
    }

    @Override
    public String heldOutModel() {
        return "The figures are a single member's, not the ensemble's. Each B-scan is graded by the one member that never"
                + " saw its fold";
    }

    @Override
    public void close() {
        members.forEach(Model::close);
    }
}
