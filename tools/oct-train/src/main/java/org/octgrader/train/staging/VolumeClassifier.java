package org.octgrader.train.staging;

import java.util.ArrayList;
import java.util.List;
import java.util.SplittableRandom;
import java.util.stream.LongStream;
import org.bytedeco.javacpp.PointerScope;
import org.bytedeco.pytorch.NoGradGuard;
import org.bytedeco.pytorch.Tensor;
import org.bytedeco.pytorch.TensorOptional;
import org.bytedeco.pytorch.global.torch;
import org.octgrader.bundle.Graph;
import org.octgrader.bundle.StagerModel;
import org.octgrader.grading.Ensemble;
import org.octgrader.grading.Label;
import org.octgrader.resampling.ModelInput;
import org.octgrader.staging.BScanRules;
import org.octgrader.staging.DropoutRuns;
import org.octgrader.staging.StageFinding;
import org.octgrader.train.StagerRecipe;
import org.octgrader.train.network.Head;
import org.octgrader.train.network.Network;
import org.octgrader.train.network.ResNets;
import org.octgrader.train.onnx.ActivationRanges;
import org.octgrader.train.onnx.GraphExport;
import org.octgrader.train.torch.Learner;
import org.octgrader.train.torch.Model;
import org.octgrader.train.torch.Tensors;
import org.octgrader.train.torch.TrainingLoop;

/** The second-stage network of one finding, in native memory until closed. */
@SuppressWarnings("try") // Scopes and guards act by being open.
final class VolumeClassifier implements AutoCloseable {
    static final int CENTRAL_SLICES = 9;

    private static final int SMALL_WIDTH = 24;
    private static final int RANGE_STACKS = 8;
    private static final long MEAN = 1;
    private static final long UNKNOWN = -100;

    private final StageFinding finding;
    private final StagerRecipe recipe;
    private final Model model;

    /** The features of which the network sees only the highest, or none where it sees them all. */
    private final long[] highestOf;

    /** {@code logits} says what each feature stands for, where the features are biomarker logits. */
    VolumeClassifier(StageFinding finding, StagerRecipe recipe, List<Label> logits, long seed) {
        this.finding = finding;
        this.recipe = recipe;
        boolean small = recipe.kind() == StagerModel.Kind.BIOMARKER_LOGITS;
        // Given every logit, a lesion's network learns what the lesion usually comes with, and misses it alone.
        highestOf = LongStream.range(0, logits.size())
                .filter(i -> small
                        && finding != StageFinding.NORMAL
                        && finding.biomarkers().contains(logits.get((int) i)))
                .toArray();
        Network network = switch (recipe.kind()) {
            case BIOMARKER_LOGITS -> ResNets.alongSlices(highestOf.length > 0 ? 1 : logits.size(), SMALL_WIDTH);
            case ENCODER -> ResNets.resNet(finding.isLate() ? 18 : 34, 2, 1, false);
            case VOLUME_3D -> ResNets.resNet(34, 3, recipe.input().channels(), false);
        };
        model = Model.create(network, new Head(2, small, recipe.dropout()), seed + SliceLabels.index(finding));
    }

    void train(Stacks stacks, TrainingLoop loop) {
        try (Learner learner = new Learner(model, recipe.classifiers())) {
            loop.run(finding + " classifier", List.of(learner), recipe.classifiers(), stacks.size(), (random, rate) -> {
                List<Stack> batch = stacks.batch(recipe.classifiers().batchSize(), random);
                if (batch.stream().noneMatch(stack -> stack.isLabelled(finding))) {
                    return 0;
                }
                long[] classes = batch.stream()
                        .mapToLong(stack -> stack.has(finding) ? 1 : stack.lacks(finding) ? 0 : UNKNOWN)
                        .toArray();
                Tensor loss = torch.cross_entropy_loss(
                        model.logits(tensor(batch), true),
                        Tensor.create(classes),
                        new TensorOptional(),
                        MEAN,
                        UNKNOWN,
                        recipe.labelSmoothing());
                return learner.descend(loss, rate);
            });
        }
        model.parameters().roundToHalfPrecision();
    }

    DropoutRuns runs(Stack stack, long seed) {
        try (PointerScope scope = new PointerScope();
                NoGradGuard noGradients = new NoGradGuard()) {
            torch.manual_seed(seed);
            Tensor features = model.features(tensor(List.of(stack)), false).expand(DropoutRuns.COUNT, -1);
            List<Double> probabilities = new ArrayList<>();
            for (float[] logits : Tensors.rows(model.classify(features, true))) {
                probabilities.add(Ensemble.sigmoid(logits[1] - logits[0]));
            }
            return new DropoutRuns(probabilities);
        }
    }

    Graph export(Stacks stacks, GraphExport export) {
        ActivationRanges ranges = new ActivationRanges(model);
        for (Stack stack : stacks.batch(Math.min(RANGE_STACKS, stacks.size()), new SplittableRandom(0))) {
            try (PointerScope scope = new PointerScope();
                    NoGradGuard noGradients = new NoGradGuard()) {
                ranges.observe(tensor(List.of(stack)));
            }
        }
        return export.classifier("stage-" + finding.description(), ranges, highestOf);
    }

    @Override
    public void close() {
        model.close();
    }

    private Tensor tensor(List<Stack> stacks) {
        List<float[]> latents = stacks.stream()
                .flatMap(stack -> shown(stack).stream())
                .map(Slice::latent)
                .toList();
        Tensor rows = Tensors.matrix(latents);
        long slices = latents.size() / stacks.size();
        ModelInput input = recipe.input();
        Tensor byFeature = rows.view(stacks.size(), slices, -1).transpose(1, 2);
        return switch (recipe.kind()) {
            case BIOMARKER_LOGITS ->
                highestOf.length > 0
                        ? byFeature.index_select(1, Tensor.create(highestOf)).amax(new long[] {1}, true)
                        : byFeature.contiguous();
            case ENCODER -> byFeature.unsqueeze(1).contiguous();
            case VOLUME_3D ->
                rows.view(stacks.size(), slices, input.channels(), input.height(), input.width())
                        .transpose(1, 2)
                        .contiguous();
        };
    }

    private List<Slice> shown(Stack stack) {
        return recipe.kind() == StagerModel.Kind.VOLUME_3D
                ? BScanRules.centralSelection(stack.slices().size(), CENTRAL_SLICES / 2).stream()
                        .map(stack.slices()::get)
                        .toList()
                : stack.slices();
    }
}
