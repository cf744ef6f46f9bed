package org.octgrader.train.biomarkers;

import java.util.Arrays;
import java.util.List;
import java.util.SplittableRandom;
import java.util.function.Predicate;
import java.util.stream.IntStream;
import java.util.stream.LongStream;
import org.bytedeco.javacpp.PointerScope;
import org.bytedeco.pytorch.NoGradGuard;
import org.bytedeco.pytorch.Tensor;
import org.jspecify.annotations.Nullable;
import org.octgrader.resampling.ModelInput;
import org.octgrader.scan.GreyImage;
import org.octgrader.train.Schedule;
import org.octgrader.train.data.Augmentation;
import org.octgrader.train.data.BalancedSampler;
import org.octgrader.train.data.Example;
import org.octgrader.train.torch.Learner;
import org.octgrader.train.torch.Model;
import org.octgrader.train.torch.Tensors;
import org.octgrader.train.torch.TrainingLoop;

/**
 * Trains one model for each fold on augmented B-scans, side by side, so that a batch is drawn and put through the frozen
 * shared layers once for all of them. Model k never sees fold k.
 *
 * @param healthy which examples have no finding anywhere
 * @param positiveExponent how far rare labels are weighted up, from 0 (not at all) to 1 (to the commonest label)
 */
@SuppressWarnings("try") // Scopes and guards act by being open.
public record BScanLearning(
        ModelInput input, Predicate<Example> healthy, double positiveExponent, double labelSmoothing) {
    public void run(
            TrainingLoop loop,
            String phase,
            @Nullable Model trunk,
            List<Model> models,
            List<Example> examples,
            Schedule schedule) {
        BalancedSampler sampler = new BalancedSampler(examples);
        List<MaskedLoss> losses = IntStream.range(0, models.size())
                .mapToObj(fold -> examples.stream()
                        .filter(example -> example.fold() != fold)
                        .toList())
                .map(seen -> new MaskedLoss(seen, positiveExponent, labelSmoothing))
                .toList();
        List<Learner> learners =
                models.stream().map(model -> new Learner(model, schedule)).toList();
        try {
            loop.dependingOn(
                            input,
                            positiveExponent,
                            labelSmoothing,
                            examples.stream().map(Example::fingerprint).toList())
                    .run(phase, learners, schedule, examples.size(), (random, rate) -> {
                        List<Example> batch = sampler.draw(schedule.batchSize(), random);
                        Tensor shared = through(trunk, Tensors.pictures(input, augmented(batch, random)));
                        return IntStream.range(0, learners.size())
                                .mapToDouble(
                                        fold -> learn(learners.get(fold), fold, shared, batch, losses.get(fold), rate))
                                .filter(Double::isFinite)
                                .average()
                                .orElse(0);
                    });
        } finally {
            learners.forEach(Learner::close);
        }
    }

    /** Starts a fresh model's outputs at how often their labels are drawn. */
    public void startAtPrior(Model model, List<Example> examples) {
        model.parameters().startAtLogOdds(new MaskedLoss(examples, positiveExponent, labelSmoothing).priorLogOdds());
    }

    /** Returns frames as they are drawn for training, from which int8 ranges are taken. */
    public List<GreyImage> sample(List<Example> examples, int count, SplittableRandom random) {
        return augmented(new BalancedSampler(examples).draw(count, random), random);
    }

    private List<GreyImage> augmented(List<Example> batch, SplittableRandom random) {
        long[] seeds = random.longs(batch.size()).toArray();
        return IntStream.range(0, batch.size())
                .parallel()
                .mapToObj(i -> input.frame(Augmentation.of(
                        batch.get(i).scan(), healthy.test(batch.get(i)), new SplittableRandom(seeds[i]))))
                .toList();
    }

    private static Tensor through(@Nullable Model trunk, Tensor pictures) {
        try (NoGradGuard noGradients = new NoGradGuard()) {
            return trunk == null ? pictures : trunk.featureMaps(pictures, false);
        }
    }

    private static double learn(
            Learner learner, int fold, Tensor shared, List<Example> batch, MaskedLoss loss, double rate) {
        long[] rows = LongStream.range(0, batch.size())
                .filter(row -> batch.get((int) row).fold() != fold)
                .toArray();
        if (rows.length < 2) { // Batch normalisation needs two.
            return Double.NaN;
        }
        try (PointerScope scope = new PointerScope()) {
            Tensor logits = learner.model().logits(shared.index_select(0, Tensor.create(rows)), true);
            List<Example> seen =
                    Arrays.stream(rows).mapToObj(row -> batch.get((int) row)).toList();
            return learner.descend(loss.of(logits, seen), rate);
        }
    }
}
