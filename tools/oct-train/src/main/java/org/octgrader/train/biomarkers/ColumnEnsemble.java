package org.octgrader.train.biomarkers;

import java.util.ArrayList;
import java.util.List;
import java.util.function.IntFunction;
import java.util.stream.IntStream;
import org.bytedeco.pytorch.Tensor;
import org.octgrader.scan.GreyImage;
import org.octgrader.train.data.Example;
import org.octgrader.train.network.Backbone;
import org.octgrader.train.network.ColumnHeads;
import org.octgrader.train.onnx.ActivationRanges;
import org.octgrader.train.onnx.GraphExport;
import org.octgrader.train.plan.EnsemblePlan;
import org.octgrader.train.plan.Schedule;
import org.octgrader.train.torch.ColumnModel;
import org.octgrader.train.torch.StartingWeights;
import org.octgrader.train.torch.Tensors;
import org.octgrader.train.torch.TrainingLoop;

/**
 * One network with several column heads, trained on every row. Its evidence comes from cross-validating the recipe: a
 * copy for each fold is trained beside it, on the same batches less that fold. Early layers that the copies share learn
 * only from rows that are in no fold.
 */
final class ColumnEnsemble implements TrainedEnsemble {
    /** With fewer rows, shared layers would be worse than those that each copy can learn from its folds. */
    private static final int LEAST_ROWS_TO_SHARE = 200;

    private final EnsemblePlan recipe;
    private final BScanLearning learning;
    private final Backbone backbone;
    private final ColumnHeads heads;
    private final long seed;

    /** One for each fold, and then the one that ships. */
    private final List<ColumnModel> models = new ArrayList<>();

    private int frozenStages;

    ColumnEnsemble(EnsemblePlan recipe, List<String> labels, long seed) {
        this.recipe = recipe;
        this.seed = seed;
        learning = new BScanLearning(recipe.input(), labels, recipe.positiveExponent(), recipe.labelSmoothing());
        backbone = Backbone.of(recipe.architecture(), recipe.input().channels());
        heads = new ColumnHeads(labels, recipe.heads(), recipe.dropout());
    }

    @Override
    public void train(List<Example> examples, int folds, StartingWeights weights, TrainingLoop anyLoop) {
        TrainingLoop loop = anyLoop.dependingOn(recipe.architecture(), heads, weights);
        while (models.size() <= folds) {
            models.add(ColumnModel.create(backbone.network(), heads, seed));
        }
        ColumnModel first = models.get(0);
        weights.applyTo(first.parameters(), backbone.hubName());
        List<Example> unfolded =
                examples.stream().filter(example -> !example.isInAFold()).toList();
        Schedule shared = recipe.shared();
        if (shared != null && unfolded.size() >= LEAST_ROWS_TO_SHARE) {
            learning.trainColumns(loop, "shared layers", List.of(first), 0, unfolded, shared);
            frozenStages = backbone.sharedStages();
        }
        models.stream().skip(1).forEach(model -> model.parameters().startFrom(first.parameters()));
        learning.trainColumns(
                loop.dependingOn(String.valueOf(shared)), "members", models, frozenStages, examples, recipe.members());
        models.forEach(model -> model.parameters().roundToHalfPrecision());
    }

    @Override
    public Graphs export(IntFunction<List<GreyImage>> framesWithoutFold) {
        int folds = models.size() - 1;
        Graphs shipped = export(models.get(folds), framesWithoutFold.apply(folds));
        for (int fold = 0; fold < folds; fold++) {
            for (var file : export(models.get(fold), framesWithoutFold.apply(fold))
                    .files()
                    .entrySet()) {
                shipped.files().put(FoldModels.copyOf(file.getKey(), fold), file.getValue());
            }
        }
        return shipped;
    }

    private Graphs export(ColumnModel model, List<GreyImage> frames) {
        GraphExport export = new GraphExport();
        return new Graphs(
                export.trunk(model, ActivationRanges.of(model.body(), recipe.input(), frames)),
                IntStream.range(0, heads.members())
                        .mapToObj(member -> export.head(model, member))
                        .toList(),
                GraphExport.COLUMN_OUTPUTS,
                export.files());
    }

    @Override
    public List<float[]> logits(Tensor picture) {
        ColumnModel model = models.get(models.size() - 1);
        Tensor columns = model.columns(model.body().apply(picture, false), false);
        return List.of(Tensors.rows(model.logits(columns).squeeze(1)));
    }

    @Override
    public String description() {
        return "An ensemble of " + heads.members() + " heads on one " + recipe.architecture()
                + " network, which give each column a logit for each label. A B-scan's logit is the mean of its "
                + ColumnHeads.HIGHEST_COLUMNS + " highest columns (for HEALTHY, its lowest)."
                + (frozenStages == 0
                        ? ""
                        : " The network was first trained on the rows in no fold alone (" + recipe.shared()
                                + "), and its first " + frozenStages + " stages were then frozen.")
                + " The shipped weights were trained on every row (" + recipe.members() + ").";
    }

    @Override
    public String heldOutModel() {
        return "The figures cross-validate the recipe, and are not those of the shipped weights, which saw every fold. Each"
                + " B-scan is graded by a whole ensemble that was trained in the same way without its fold";
    }

    @Override
    public void close() {
        models.forEach(ColumnModel::close);
    }
}
