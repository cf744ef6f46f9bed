package org.octgrader.train.biomarkers;

import java.util.List;
import java.util.Map;
import java.util.function.IntFunction;
import org.bytedeco.pytorch.Tensor;
import org.jspecify.annotations.Nullable;
import org.octgrader.bundle.Graph;
import org.octgrader.bundle.GraphOutput;
import org.octgrader.scan.GreyImage;
import org.octgrader.train.data.Example;
import org.octgrader.train.plan.EnsemblePlan;
import org.octgrader.train.torch.StartingWeights;
import org.octgrader.train.torch.TrainingLoop;

/** An ensemble's weights, and those of the models that measure it, in native memory until closed. */
sealed interface TrainedEnsemble extends AutoCloseable permits ColumnEnsemble, FoldEnsemble {
    /** Returns the untrained ensemble that a recipe describes. */
    static TrainedEnsemble of(EnsemblePlan recipe, List<String> labels, long seed) {
        return recipe.heads() > 0 ? new ColumnEnsemble(recipe, labels, seed) : new FoldEnsemble(recipe, labels, seed);
    }

    void train(List<Example> examples, int folds, StartingWeights weights, TrainingLoop loop);

    /** Writes the graphs and the {@link FoldModels}. Their int8 ranges come from frames that are drawn without a fold. */
    Graphs export(IntFunction<List<GreyImage>> framesWithoutFold);

    /** Returns the logits of each shipped member for one picture, as the trainer computes them. */
    List<float[]> logits(Tensor picture);

    /** Says for the model card how the ensemble is built and was trained. */
    String description();

    /** Says for the model card which model grades a B-scan out of fold. */
    String heldOutModel();

    @Override
    void close();

    /** An ensemble as ONNX files, and what its graphs give. */
    record Graphs(@Nullable Graph trunk, List<Graph> members, List<GraphOutput> outputs, Map<String, byte[]> files) {}
}
