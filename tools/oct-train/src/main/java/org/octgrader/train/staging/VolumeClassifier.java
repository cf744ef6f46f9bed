package org.octgrader.train.staging;

import java.util.ArrayList;
import java.util.List;
import org.bytedeco.javacpp.PointerScope;
import org.bytedeco.pytorch.NoGradGuard;
import org.bytedeco.pytorch.Tensor;
import org.bytedeco.pytorch.TensorOptional;
import org.bytedeco.pytorch.global.torch;
import org.octgrader.bundle.Graph;
import org.octgrader.bundle.StagerModel;
import org.octgrader.grading.Label;
import org.octgrader.logits.Ensemble;
import org.octgrader.staging.DropoutRuns;
import org.octgrader.staging.StageFinding;
import org.octgrader.train.onnx.GraphExport;
import org.octgrader.train.plan.StagerPlan;
import org.octgrader.train.torch.Learner;
import org.octgrader.train.torch.Parameters;
import org.octgrader.train.torch.Tensors;
import org.octgrader.train.torch.TrainingLoop;

/** The second-stage network of one finding, in native memory until closed. */
@SuppressWarnings("try") // Scopes and guards act by being open.
abstract sealed class VolumeClassifier implements AutoCloseable permits MonotoneClassifier, ResidualClassifier {
    private static final long MEAN = 1;
    private static final long UNKNOWN = -100;

    final StageFinding finding;
    final StagerPlan recipe;

    VolumeClassifier(StageFinding finding, StagerPlan recipe) {
        this.finding = finding;
        this.recipe = recipe;
    }

    /** {@code labels} says what each logit stands for, where the first stage is the biomarker ensemble. */
    static VolumeClassifier of(StageFinding finding, StagerPlan recipe, List<Label> labels, long seed) {
        long own = seed + SliceLabels.index(finding);
        return recipe.kind() == StagerModel.Kind.BIOMARKER_LOGITS
                ? new MonotoneClassifier(finding, recipe, labels, own)
                : new ResidualClassifier(finding, recipe, own);
    }

    abstract Parameters parameters();

    /** Returns the pooled features of stacks of one length. */
    abstract Tensor features(List<Stack> stacks, boolean training);

    /** Returns two-class logits under dropout. */
    abstract Tensor classify(Tensor features);

    /** Writes the graphs; int8 ranges, if it needs any, come from the stacks. */
    abstract Graph export(String name, Stacks stacks, GraphExport export);

    final void train(String phase, Stacks stacks, TrainingLoop loop) {
        try (Learner learner = new Learner(parameters(), recipe.classifiers())) {
            loop.run(phase, List.of(learner), recipe.classifiers(), stacks.size(), (random, rate) -> {
                List<Stack> batch = stacks.batch(recipe.classifiers().batchSize(), random);
                if (batch.stream().noneMatch(stack -> stack.isLabelled(finding))) {
                    return 0;
                }
                long[] classes = batch.stream()
                        .mapToLong(stack -> stack.has(finding) ? 1 : stack.lacks(finding) ? 0 : UNKNOWN)
                        .toArray();
                Tensor loss = torch.cross_entropy_loss(
                        classify(features(batch, true)),
                        Tensor.create(classes),
                        new TensorOptional(),
                        MEAN,
                        UNKNOWN,
                        recipe.labelSmoothing());
                return learner.descend(loss, rate);
            });
        }
        parameters().roundToHalfPrecision();
    }

    final DropoutRuns runs(Stack stack, long seed) {
        try (PointerScope scope = new PointerScope();
                NoGradGuard noGradients = new NoGradGuard()) {
            torch.manual_seed(seed);
            Tensor features = features(List.of(stack), false).expand(DropoutRuns.COUNT, -1);
            List<Double> probabilities = new ArrayList<>();
            for (float[] logits : Tensors.rows(classify(features))) {
                probabilities.add(Ensemble.sigmoid(logits[1] - logits[0]));
            }
            return new DropoutRuns(probabilities);
        }
    }

    @Override
    public final void close() {
        parameters().close();
    }

    /** Returns the values of volumes of one length, as [volume, slice, value]. */
    static Tensor latents(List<List<Slice>> volumes) {
        return Tensors.matrix(volumes.stream()
                        .flatMap(List::stream)
                        .map(Slice::latent)
                        .toList())
                .view(volumes.size(), volumes.get(0).size(), -1);
    }
}
