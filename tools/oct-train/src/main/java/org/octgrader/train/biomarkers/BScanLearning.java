package org.octgrader.train.biomarkers;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.DoubleSummaryStatistics;
import java.util.List;
import java.util.SplittableRandom;
import java.util.function.UnaryOperator;
import java.util.stream.IntStream;
import java.util.stream.LongStream;
import org.bytedeco.javacpp.PointerScope;
import org.bytedeco.pytorch.NoGradGuard;
import org.bytedeco.pytorch.Tensor;
import org.octgrader.resampling.ModelInput;
import org.octgrader.scan.GreyImage;
import org.octgrader.train.data.Augmentation;
import org.octgrader.train.data.BalancedSampler;
import org.octgrader.train.data.Example;
import org.octgrader.train.data.Sample;
import org.octgrader.train.network.Head;
import org.octgrader.train.plan.Schedule;
import org.octgrader.train.torch.ColumnModel;
import org.octgrader.train.torch.Learner;
import org.octgrader.train.torch.Model;
import org.octgrader.train.torch.Parameters;
import org.octgrader.train.torch.Tensors;
import org.octgrader.train.torch.TrainingLoop;
import org.octgrader.train.torch.WeightedNetwork;

/**
 * Trains one model for each fold on augmented B-scans, side by side, so that a batch is drawn and put through the frozen
 * early layers once for all of them. Model k never sees fold k, and a model after the last fold sees them all.
 */
@SuppressWarnings("try") // Scopes and guards act by being open.
public final class BScanLearning {
    private final ModelInput input;
    private final Augmentation augmentation;
    private final double positiveExponent;
    private final double labelSmoothing;

    /** A model's weights, and how it turns its input into a loss. */
    private record Student(Parameters parameters, Lesson lesson) {}

    private interface Lesson {
        Tensor loss(Tensor input, List<Sample> batch, MaskedLoss loss);
    }

    /**
     * Takes how the examples are shown and weighed.
     *
     * @param labels the name of each label of the examples
     * @param positiveExponent how far rare labels are weighted up, from 0 (not at all) to 1 (to the commonest label)
     */
    public BScanLearning(ModelInput input, List<String> labels, double positiveExponent, double labelSmoothing) {
        this.input = input;
        this.positiveExponent = positiveExponent;
        this.labelSmoothing = labelSmoothing;
        augmentation = new Augmentation(labels);
    }

    /** Trains whole networks with pooled heads. Each starts at how often its labels are drawn. */
    public void trainPooled(
            TrainingLoop loop, String phase, List<Model> models, List<Example> examples, Schedule schedule) {
        List<Student> students = new ArrayList<>();
        for (Model model : models) {
            model.parameters()
                    .set(Head.BIAS, lossWithout(students.size(), examples).priorLogOdds());
            students.add(new Student(
                    model.parameters(), (pictures, batch, loss) -> loss.of(model.logits(pictures, true), batch)));
        }
        run(loop, phase, pictures -> pictures, students, examples, schedule);
    }

    /** Trains networks with column heads, apart from their first {@code frozen} stages, which must be alike in all. */
    void trainColumns(
            TrainingLoop loop,
            String phase,
            List<ColumnModel> models,
            int frozen,
            List<Example> examples,
            Schedule schedule) {
        List<Student> students = models.stream()
                .map(model -> new Student(
                        model.parameters(),
                        (early, batch, loss) -> new ColumnLoss(loss)
                                .of(model, model.body().from(frozen).apply(early, true), batch)))
                .toList();
        WeightedNetwork early = models.get(0).body().before(frozen);
        run(loop, phase, pictures -> early.apply(pictures, false), students, examples, schedule);
    }

    /** Returns frames as they are drawn for training, from which int8 ranges are taken. */
    public List<GreyImage> frames(List<Example> examples, int count, SplittableRandom random) {
        return augmented(new BalancedSampler(examples).draw(count, random), random).stream()
                .map(sample -> input.frame(sample.scan()))
                .toList();
    }

    private void run(
            TrainingLoop loop,
            String phase,
            UnaryOperator<Tensor> frozen,
            List<Student> students,
            List<Example> examples,
            Schedule schedule) {
        BalancedSampler sampler = new BalancedSampler(examples);
        List<MaskedLoss> losses = IntStream.range(0, students.size())
                .mapToObj(fold -> lossWithout(fold, examples))
                .toList();
        List<Learner> learners = students.stream()
                .map(student -> new Learner(student.parameters(), schedule))
                .toList();
        try {
            loop.dependingOn(
                            input,
                            positiveExponent,
                            labelSmoothing,
                            examples.stream().map(Example::fingerprint).toList())
                    .run(phase, learners, schedule, examples.size(), (random, rate) -> {
                        List<Example> drawn = sampler.draw(schedule.batchSize(), random);
                        List<Sample> batch = augmented(drawn, random);
                        Tensor shared = through(frozen, batch);
                        DoubleSummaryStatistics values = new DoubleSummaryStatistics();
                        for (int fold = 0; fold < students.size(); fold++) {
                            long[] rows = rowsOutside(fold, drawn);
                            if (rows.length < 2) { // Batch normalisation needs two.
                                continue;
                            }
                            try (PointerScope scope = new PointerScope()) {
                                Tensor loss = students.get(fold)
                                        .lesson()
                                        .loss(
                                                Tensors.select(shared, rows),
                                                Arrays.stream(rows)
                                                        .mapToObj(row -> batch.get((int) row))
                                                        .toList(),
                                                losses.get(fold));
                                values.accept(learners.get(fold).descend(loss, rate));
                            }
                        }
                        return values.getAverage();
                    });
        } finally {
            learners.forEach(Learner::close);
        }
    }

    private MaskedLoss lossWithout(int fold, List<Example> examples) {
        return new MaskedLoss(
                examples.stream().filter(example -> example.fold() != fold).toList(), positiveExponent, labelSmoothing);
    }

    private static long[] rowsOutside(int fold, List<Example> batch) {
        return LongStream.range(0, batch.size())
                .filter(row -> batch.get((int) row).fold() != fold)
                .toArray();
    }

    private List<Sample> augmented(List<Example> batch, SplittableRandom random) {
        long[] seeds = random.longs(batch.size()).toArray();
        return IntStream.range(0, batch.size())
                .parallel()
                .mapToObj(i -> augmentation.draw(batch.get(i), new SplittableRandom(seeds[i])))
                .toList();
    }

    private Tensor through(UnaryOperator<Tensor> frozen, List<Sample> batch) {
        List<GreyImage> frames =
                batch.parallelStream().map(sample -> input.frame(sample.scan())).toList();
        try (NoGradGuard noGradients = new NoGradGuard()) {
            return frozen.apply(WeightedNetwork.forTraining(Tensors.pictures(input, frames)));
        }
    }
}
